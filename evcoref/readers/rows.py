"""What every format hands on: rows of named values, each parsed only when it is asked for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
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


def parsed(row: Row) -> LazyRow:
    size = sum(len(value) for value in row.values() if isinstance(value, str | bytes))
    return LazyRow(size, partial(dict, row))


def refused(cause: str, refusal: Refusal = "unreadable") -> LazyRow:
    return LazyRow(0, partial(_refuse, cause, refusal))


def _refuse(cause: str, refusal: Refusal) -> NoReturn:
    raise BadRecordError(cause, refusal)


OVERSIZED = refused(f"the record is over the limit of {MAX_RECORD_SIZE:,} characters", "too_long")
