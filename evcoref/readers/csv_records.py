"""The cells of each CSV record, with a stray quote or a huge cell costing that record alone."""

import csv
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TextIO

from evcoref.readers.rows import MAX_RECORD_SIZE, OVERSIZED, LazyRow, UnreadableFileError, refused
from evcoref.readers.streams import PIECE

_STRAY_QUOTE = refused('a quote is unclosed, or is not doubled ("") inside a quoted cell')


@dataclass(frozen=True)
class Layout:
    names: tuple[str, ...]
    separator: str
    spaced: bool  # a space follows each separator

    def reader(self, source: Iterator[str], *, strict: bool = True) -> Iterator[list[str]]:
        csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_SIZE))
        return csv.reader(
            source, delimiter=self.separator, skipinitialspace=self.spaced, strict=strict
        )


class _OversizedError(Exception):
    pass


class _Lines(Iterator[str]):
    """Feeds the CSV reader, and remembers the lines of the record that it is on."""

    def __init__(self, ahead: list[str], text: TextIO) -> None:
        self.ahead = deque(ahead)
        self.taken: list[str] = []
        self._text = text
        self._size = 0

    def __next__(self) -> str:
        line = self._read(MAX_RECORD_SIZE + 1)
        if not line:
            raise StopIteration
        self.taken.append(line)
        self._size += len(line)
        if self._size > MAX_RECORD_SIZE:
            raise _OversizedError
        return line

    def start_record(self) -> None:
        self.taken, self._size = [], 0

    def skip_record(self, separator: str) -> None:
        """A record ends at the first line end after an even number of quotes."""
        piece, first = self.taken[-1], self.taken[0].replace(" ", "")
        is_quoted = first.startswith('"') or f'{separator}"' in first
        quotes = sum(line.count('"') for line in self.taken)
        while piece and (is_quoted * quotes % 2 or not piece.endswith(("\n", "\r"))):
            piece = self._read(PIECE)
            quotes += piece.count('"')
        if is_quoted * quotes % 2:
            raise UnreadableFileError("a quoted cell is never closed")

    def _read(self, limit: int) -> str:
        return self.ahead.popleft() if self.ahead else self._text.readline(limit)


def records(ahead: list[str], text: TextIO, layout: Layout) -> Iterator[list[str] | LazyRow]:
    """Cells, or a refusal. `ahead` are lines already taken from `text`."""
    source = _Lines(ahead, text)
    reader = layout.reader(source)
    while True:
        source.start_record()
        try:
            cells = next(reader, None)
        except _OversizedError:
            yield OVERSIZED
            source.skip_record(layout.separator)
        except csv.Error:
            yield from _after_stray_quote(source, layout)
        else:
            if cells is None:
                return
            yield cells


def _after_stray_quote(source: _Lines, layout: Layout) -> Iterator[list[str] | LazyRow]:
    """Give back the records that an unclosed quote swallowed: lines as wide as the header."""
    first, *others = source.taken
    yield _one_line(first, layout)
    wide = (
        index
        for index, line in enumerate(others)
        if len(next(layout.reader(iter([line]), strict=False))) == len(layout.names)
    )
    if swallowed := others[next(wide, len(others)) :]:
        # Only the last line starts over, or a run of stray quotes would take quadratic time.
        yield from (_one_line(line, layout) for line in swallowed[:-1])
        source.ahead.appendleft(swallowed[-1])


def _one_line(line: str, layout: Layout) -> list[str] | LazyRow:
    try:
        return next(layout.reader(iter([line])))
    except csv.Error:
        # Many tab-separated files know no quoting: their quotes are part of the text.
        return line.rstrip("\r\n").split("\t") if layout.separator == "\t" else _STRAY_QUOTE
