"""What a look at a file's first records tells about all of them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from pyarrow.fs import FileSystem

from evcoref.readers.articles import date_values
from evcoref.readers.dates import possible_orders
from evcoref.readers.fields import Fields, lookup, missing_field
from evcoref.readers.formats import open_archive
from evcoref.readers.rows import BadRecordError, Row, UnreadableFileError

_ROWS_TO_CHECK = 1000
_MOST_ROWS_AHEAD = 100_000


def find_missing(filesystem: FileSystem, path: str, fields: Fields) -> str | None:
    """What to say if the first records all lack the text field, or a field that is named."""
    named = {"--id-field": fields.id, "--title-field": fields.title, "--date-field": fields.date}
    unseen = [("--text-field", fields.text)]
    unseen += [(option, name) for option, name in named.items() if name]
    unseen += [("--keep", name) for name in fields.keep]
    example: Row | None = None
    for row in _good_rows(filesystem, path, fields, _ROWS_TO_CHECK):
        example = example or row
        unseen = [
            (option, name)
            for option, name in unseen
            if not (any(lookup(row, name)) if name else fields.has(row, "text"))
        ]
        if not unseen:
            return None
    return None if example is None else missing_field(*unseen[0], example)


@dataclass
class DateOrder:
    """Whether a file's dates put the day first. The file is searched only if a date is in doubt."""

    filesystem: FileSystem
    path: str
    fields: Fields

    def __call__(self) -> bool | None:
        return self._day_first

    @cached_property
    def _day_first(self) -> bool | None:
        orders = {True, False}
        rows = _good_rows(self.filesystem, self.path, self.fields, _MOST_ROWS_AHEAD)
        for count, row in enumerate(rows, 1):
            for possible in filter(None, map(possible_orders, date_values(row, self.fields))):
                orders &= possible
            if count >= _ROWS_TO_CHECK and len(orders) < 2:
                break
        return orders.pop() if len(orders) == 1 else None


def _good_rows(filesystem: FileSystem, path: str, fields: Fields, limit: int) -> Iterator[Row]:
    """Faults are left for the real reading to report."""
    with suppress(UnreadableFileError), open_archive(filesystem, path, fields) as archive:
        for row in islice(archive.rows, limit if archive.has_fields else 0):
            with suppress(BadRecordError):
                yield row.parse()
