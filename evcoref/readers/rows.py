"""What every format hands on: rows of named values, each parsed only when it is asked for."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from io import StringIO
from typing import Any, Literal, NoReturn

from evcoref.errors import EvcorefError

# Characters (bytes, in binary formats). Room for the longest text, escaped, and other fields.
MAX_RECORD_SIZE = 10_000_000

Row = Mapping[str, Any]
Refusal = Literal["unreadable", "too_long"]


class UnreadableFileError(EvcorefError):
    """A file cannot be read to its end. The records before the fault have been yielded."""


class BadRecordError(Exception):
    """One record cannot be read. The others in its file can."""

    def __init__(self, cause: str, refusal: Refusal = "unreadable") -> None:
        super().__init__(cause)
        self.refusal = refusal


@dataclass(frozen=True, slots=True)
class LazyRow:
    size: int
    parse: Callable[[], Row]  # picklable, so that another process can do the parsing
    share: float | None = None  # of its file read so far, where the offset does not tell


def parsed(row: Row) -> LazyRow:
    size = sum(len(value) for value in row.values() if isinstance(value, str | bytes))
    return LazyRow(size, partial(dict, row))


def refused(cause: str, refusal: Refusal = "unreadable") -> LazyRow:
    return LazyRow(0, partial(_refuse, cause, refusal))


def _refuse(cause: str, refusal: Refusal) -> NoReturn:
    raise BadRecordError(cause, refusal)


OVERSIZED = refused(f"the record is over the limit of {MAX_RECORD_SIZE:,} characters", "too_long")


class RecordBuffer:
    """Gathers the source of a record, up to the size limit."""

    def __init__(self) -> None:
        self._source = StringIO()
        self._size = 0

    def add(self, piece: str) -> None:
        self._size += len(piece)
        if self._size <= MAX_RECORD_SIZE:
            self._source.write(piece)

    def text(self) -> str:
        return self._source.getvalue()

    def take(self, to_row: Callable[[str], LazyRow]) -> Iterator[LazyRow]:
        """The record, unless it is blank. The buffer starts anew."""
        source, size = self.text().strip(), self._size
        self._source, self._size = StringIO(), 0
        if size > MAX_RECORD_SIZE:
            yield OVERSIZED
        elif source:
            yield to_row(source)
