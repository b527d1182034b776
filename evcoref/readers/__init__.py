"""Archive files in, articles out, streaming and in bounded memory."""

from evcoref.readers.archive import RawRecord, check_fields, read_articles, read_records
from evcoref.readers.fields import Fields
from evcoref.readers.formats import is_archive
from evcoref.readers.rows import UnreadableFileError

READER_VERSION = 1  # raised whenever the same file would give other articles

__all__ = [
    "READER_VERSION",
    "Fields",
    "RawRecord",
    "UnreadableFileError",
    "check_fields",
    "is_archive",
    "read_articles",
    "read_records",
]
