"""One file, from its name to its articles."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from pyarrow.fs import FileSystem

from evcoref.article import Article
from evcoref.errors import EvcorefError
from evcoref.readers.articles import to_article, without_surrogates
from evcoref.readers.dates import DayFirst
from evcoref.readers.fields import Fields
from evcoref.readers.formats import open_archive
from evcoref.readers.lookahead import DateOrder, find_missing
from evcoref.readers.rows import BadRecordError, LazyRow, UnreadableFileError

Progress = Callable[[float], None]  # told the share of the file that has been read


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


def read_articles(
    filesystem: FileSystem, path: str, fields: Fields, progress: Progress = lambda share: None
) -> Iterator[Article]:
    """Every record of a file. Raises UnreadableFileError after the last that could be read."""
    return (record.article() for record in read_records(filesystem, path, fields, progress))


def read_records(
    filesystem: FileSystem, path: str, fields: Fields, progress: Progress = lambda share: None
) -> Iterator[RawRecord]:
    """As `read_articles`, but the parsing of each record is left to whoever wants it."""
    with open_archive(filesystem, path, fields) as archive:
        if not archive.has_fields:
            fields = Fields(keep=fields.keep)
        day_first = DateOrder(filesystem, path, fields)
        for position, row in enumerate(archive.rows):
            suspect = position == 0 and archive.has_fields and _lacks_text(row, fields)
            if suspect and (cause := find_missing(filesystem, path, Fields(text=fields.text))):
                raise UnreadableFileError(f"it has {cause}")
            progress(row.share or archive.share_read())
            yield RawRecord(position, row, fields, day_first)


def check_fields(filesystem: FileSystem, path: str, fields: Fields) -> None:
    """Raise if the first records all lack the text field, or a field that the user named."""
    if cause := find_missing(filesystem, path, fields):
        raise EvcorefError(f"{path} has {cause}")


def _lacks_text(row: LazyRow, fields: Fields) -> bool:
    with suppress(BadRecordError):
        return not fields.has(row.parse(), "text")
    return False
