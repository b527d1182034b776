"""A file's bytes, decompressed, and its lines, with limits on both."""

import io
import json
import sys
from collections.abc import Iterator
from importlib import import_module
from typing import Any, TextIO

from evcoref.readers.rows import MAX_RECORD_SIZE, BadRecordError, UnreadableFileError

_ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
COMPRESSIONS = {
    "gz": "gzip",
    "gzip": "gzip",
    "bz2": "bz2",
    "xz": "lzma",
    "zst": _ZSTD,
    "zstd": _ZSTD,
}

# News shrinks 3 to 10 times. Far beyond that, and beyond an allowance, a file is a bomb.
MAX_EXPANSION = 200
_FREE_BYTES = 2 << 30
_MAX_LINES_PER_BYTE = 10
_FREE_LINES = 1_000_000
BOMB = "it expands like a decompression bomb; if it is genuine, store it uncompressed"

BUFFER_BYTES = 1 << 20  # each read of a remote file is a request
PIECE = 8192


def decompressed(
    stream: io.BufferedReader, compression: str | None, size: int
) -> io.BufferedReader:
    start = stream.peek(4)
    if start.startswith(b"\x1f\x8b"):
        compression = "gz"
    # pandas names a Parquet file with compressed pages "x.parquet.gzip".
    if compression is None or not start or start.startswith(b"PAR1"):
        return stream
    expanded = import_module(COMPRESSIONS[compression]).open(stream)
    return io.BufferedReader(_Expansion(expanded, size), 8 * PIECE)


class _Expansion(io.RawIOBase):
    """Hands on every byte before a fault in the compressed data, and stops a bomb."""

    def __init__(self, expanded: io.BufferedIOBase, compressed_size: int) -> None:
        self._expanded = expanded
        self._bytes_left = _FREE_BYTES + MAX_EXPANSION * compressed_size
        self._lines_left = _FREE_LINES + _MAX_LINES_PER_BYTE * compressed_size

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._expanded.read1(len(buffer))
        except EOFError as error:
            raise UnreadableFileError("the compressed data is cut off") from error
        except Exception as error:  # each compression library has its own
            raise UnreadableFileError(f"it cannot be decompressed: {error}") from error
        self._bytes_left -= len(data)
        self._lines_left -= data.count(b"\n")
        if min(self._bytes_left, self._lines_left) < 0:
            raise UnreadableFileError(BOMB)
        buffer[: len(data)] = data
        return len(data)


def as_text(stream: io.BufferedReader) -> TextIO:
    """Invalid bytes are let through, so that `validated` refuses their record alone."""
    encoding = json.detect_encoding(stream.peek(4)[:4])  # UTF-8 or what a byte-order mark says
    return io.TextIOWrapper(stream, encoding, errors="surrogateescape", newline="")


def head(stream: io.BufferedReader) -> str:
    """Enough of a stream's start to tell its layout, left unread. Empty if all of it is blank."""
    while start := stream.peek(PIECE)[: 8 * PIECE]:
        if visible := start.decode(json.detect_encoding(start), errors="replace").lstrip():
            return visible
        stream.read(len(start))
    return ""


def validated(text: str | bytes) -> str:
    data = text if isinstance(text, bytes) else text.encode(errors="surrogateescape")
    try:
        return data.decode(errors="surrogatepass")
    except UnicodeDecodeError as error:
        raise BadRecordError(
            f"byte 0x{data[error.start]:02X} is not valid UTF-8: save the file as UTF-8, "
            "for instance with `iconv -f cp1252 -t utf-8`"
        ) from None


def lines(text: TextIO) -> Iterator[str | None]:
    """Each line with its ending, or None for one that is over the size limit."""
    while line := text.readline(MAX_RECORD_SIZE + 1):
        if len(line) <= MAX_RECORD_SIZE:
            yield line
            continue
        yield None
        while line and not line.endswith(("\n", "\r")):
            line = text.readline(BUFFER_BYTES)
