"""Which format a file is in, and the opening of it."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from io import BufferedReader

from pyarrow import ArrowException
from pyarrow.fs import FileSystem

from evcoref.readers.fields import Fields
from evcoref.readers.rows import LazyRow, UnreadableFileError
from evcoref.readers.streams import BUFFER_BYTES, COMPRESSIONS, decompressed, head


@dataclass(frozen=True)
class Archive:
    rows: Iterator[LazyRow]
    has_fields: bool
    share_read: Callable[[], float]


@dataclass(frozen=True)
class Format:
    module: str  # imported only when a file needs it
    suffixes: str
    opening: str | None = None  # how a file with no known suffix starts
    has_fields: bool = False  # whether its field names are the user's rather than a standard's

    def rows(self, stream: BufferedReader, fields: Fields) -> Iterator[LazyRow]:
        return import_module(f"evcoref.readers.{self.module}").rows(stream, fields)


_JSON_LINES = Format("json_lines", "jsonl ndjson jl jsonlines", has_fields=True)
_JSON = Format("json_documents", "json", r'\{\s*"|\[\s*\{', has_fields=True)
_SGML = Format("sgml", "sgml sgm", r"<DOC[\s>]")
_TEXT = Format("plain_text", "txt text")
_FORMATS = (
    _JSON_LINES,
    _JSON,
    Format("parquet", "parquet pq", "PAR1", has_fields=True),
    Format("delimited", "csv tsv tab", has_fields=True),
    Format("warc", "warc wet", r"WARC/\d"),
    Format("html_pages", "html htm xhtml", r"(?i)<(?:!doctype )?html"),
    _SGML,
    Format("news_xml", "xml nitf newsml", r"<\?xml|<nitf|<news[A-Z]"),
    _TEXT,
)
_BY_SUFFIX = {suffix: each for each in _FORMATS for suffix in each.suffixes.split()}
_OBJECT_PER_LINE = re.compile(r"\{[^\r\n]*\}[ \t]*[\r\n]\s*\S")
_OBJECTS_OVER_LINES = re.compile(r'\[\s*\{|\{[ \t]*[\r\n]\s*"')


@contextmanager
def open_archive(filesystem: FileSystem, path: str, fields: Fields) -> Iterator[Archive]:
    """Any fault of the file, now or while its rows are read, becomes UnreadableFileError."""
    suffix, compression = _split_name(path)
    try:
        with filesystem.open_input_file(path) as file:
            size = file.size()
            stored = BufferedReader(file, min(BUFFER_BYTES, size + 1))
            stream = decompressed(stored, compression, size)
            opening = head(stream)
            found = _find_format(suffix, opening)
            rows = found.rows(stream, fields) if opening else iter(())
            yield Archive(rows, found.has_fields, partial(_share_read, stored, size))
    except (UnreadableFileError, OSError, UnicodeError, ArrowException) as error:
        raise UnreadableFileError(f"cannot read {path}: {' '.join(str(error).split())}") from error


def _share_read(stored: BufferedReader, size: int) -> float:
    return 1.0 if stored.closed else stored.tell() / size  # a reader that is done closes it


def _split_name(path: str) -> tuple[str | None, str | None]:
    """The suffixes of the format and of the compression, in lower case."""
    _, *suffixes = path.rpartition("/")[2].lower().split(".")
    compression = suffixes.pop() if suffixes and suffixes[-1] in COMPRESSIONS else None
    return (suffixes[-1] if suffixes else None), compression


def is_archive(path: str) -> bool:
    """Whether a file found in a folder is input."""
    if path.rpartition("/")[2].startswith((".", "_")):
        return False
    suffix, compression = _split_name(path)
    # Gigaword's files have names like afp_eng_199405.gz.
    return suffix in _BY_SUFFIX or (suffix is None and compression is not None)


def _find_format(suffix: str | None, head: str) -> Format:
    """By the suffix, but for the habit of giving either layout of JSON the other's name."""
    found = _BY_SUFFIX.get(suffix or "") or next(
        (each for each in _FORMATS if each.opening and re.match(each.opening, head)), _TEXT
    )
    if found is _JSON and _OBJECT_PER_LINE.match(head):
        return _JSON_LINES
    if found is _JSON_LINES and _OBJECTS_OVER_LINES.match(head):
        return _JSON
    if suffix == "xml" and _SGML.opening and re.match(_SGML.opening, head):
        return _SGML
    return found
