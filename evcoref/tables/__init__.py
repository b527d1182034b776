"""The output format: three Arrow schemas, and the way from documents to rows and back."""

from evcoref.tables.rows import Record, from_tables, to_tables
from evcoref.tables.schemas import FORMAT_KEY, FORMAT_VERSION, SCHEMAS

__all__ = ["FORMAT_KEY", "FORMAT_VERSION", "SCHEMAS", "Record", "from_tables", "to_tables"]
