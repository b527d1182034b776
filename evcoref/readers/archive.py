"""One file, from its name to its articles."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from pyarrow import ArrowException
from pyarrow.fs import FileSystem

from evcoref.article import Article
from evcoref.errors import EvcorefError
from evcoref.readers.articles import date_values, to_article, without_surrogates
from evcoref.readers.dates import DayFirst, possible_orders
from evcoref.readers.fields import Fields, lookup, missing_field
from evcoref.readers.formats import find_format, split_name
from evcoref.readers.rows import BadRecordError, LazyRow, Row, UnreadableFileError
from evcoref.readers.streams import head, open_bytes

_ROWS_TO_CHECK = 1000
_MOST_ROWS_AHEAD = 100_000


@dataclass(frozen=True, slots=True)
class RawRecord:
    """A record that has been found but not parsed. It can be pickled."""

    position: int
    row: LazyRow
    fields: Fields
    day_first: DayFirst

    @property
    def size(self) -> int:
        return self.row.size

    def article(self) -> Article:
        """Never raises: a bad record is an article with a refusal."""
        try:
            return to_article(self.row.parse(), self.position, self.fields, self.day_first)
        except BadRecordError as error:
            refusal, cause = error.refusal, str(error)
        except Exception as error:  # whatever a parser trips over costs this record alone
            refusal, cause = "unreadable", f"{type(error).__name__}: {error}"
        return Article(position=self.position, refusal=refusal, error=without_surrogates(cause))


def read_articles(filesystem: FileSystem, path: str, fields: Fields) -> Iterator[Article]:
    """Every record of a file. Raises UnreadableFileError after the last that could be read."""
    return (record.article() for record in read_records(filesystem, path, fields))


def read_records(filesystem: FileSystem, path: str, fields: Fields) -> Iterator[RawRecord]:
    """As `read_articles`, but the parsing of each record is left to whoever wants it."""
    with _opened(filesystem, path, fields) as (rows, has_fields):
        if not has_fields:
            fields = Fields(keep=fields.keep)
        day_first = _DateOrder(filesystem, path, fields)
        for position, row in enumerate(rows):
            yield RawRecord(position, row, fields, day_first)


def check_fields(filesystem: FileSystem, path: str, fields: Fields) -> None:
    """Raise if the first records all lack the text field, or a field that the user named."""
    named = {"--id-field": fields.id, "--title-field": fields.title, "--date-field": fields.date}
    unseen = [("--text-field", fields.text)]
    unseen += [(option, name) for option, name in named.items() if name]
    unseen += [("--keep", name) for name in fields.keep]
    example: Row | None = None
    for row in islice(_good_rows(filesystem, path, fields), _ROWS_TO_CHECK):
        example = example or row
        unseen = [
            (option, name)
            for option, name in unseen
            if not (any(lookup(row, name)) if name else fields.has(row, "text"))
        ]
        if not unseen:
            return
    if example is not None:
        option, name = unseen[0]
        raise EvcorefError(f"{path} has {missing_field(name, option, example)}")


@contextmanager
def _opened(
    filesystem: FileSystem, path: str, fields: Fields
) -> Iterator[tuple[Iterator[LazyRow], bool]]:
    suffix, compression = split_name(path)
    try:
        with filesystem.open_input_file(path) as file:
            stream = open_bytes(file, compression if file.size() else None)
            found = find_format(suffix, head(stream))
            rows = found.rows(stream, fields) if stream.peek(1) else iter(())
            yield rows, found.has_fields
    except (UnreadableFileError, OSError, UnicodeError, ArrowException) as error:
        raise UnreadableFileError(f"cannot read {path}: {' '.join(str(error).split())}") from error


def _good_rows(filesystem: FileSystem, path: str, fields: Fields) -> Iterator[Row]:
    """A look ahead at the user's fields. Faults are left for the real reading to report."""
    with suppress(UnreadableFileError), _opened(filesystem, path, fields) as (rows, has_fields):
        for row in islice(rows, _MOST_ROWS_AHEAD if has_fields else 0):
            with suppress(BadRecordError):
                yield row.parse()


@dataclass
class _DateOrder:
    """Whether a file's dates put the day first. The file is searched only if a date is in doubt."""

    filesystem: FileSystem
    path: str
    fields: Fields

    def __call__(self) -> bool | None:
        return self._day_first

    @cached_property
    def _day_first(self) -> bool | None:
        orders = {True, False}
        for count, row in enumerate(_good_rows(self.filesystem, self.path, self.fields), 1):
            for possible in filter(None, map(possible_orders, date_values(row, self.fields))):
                orders &= possible
            if count >= _ROWS_TO_CHECK and len(orders) < 2:
                break
        return orders.pop() if len(orders) == 1 else None
