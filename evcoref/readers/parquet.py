"""Parquet: only the columns that are needed, a few rows at a time."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from io import BufferedReader
from itertools import chain
from tempfile import TemporaryFile

import pyarrow as pa
import pyarrow.parquet as pq

from evcoref.readers.fields import Fields
from evcoref.readers.rows import (
    MAX_RECORD_SIZE,
    OVERSIZED,
    LazyRow,
    UnreadableFileError,
    parsed,
    refused,
)
from evcoref.readers.streams import BUFFER_BYTES, MAX_EXPANSION

_BATCH_ROWS = 32
_FREE_COLUMN_BYTES = 256 << 20


def rows(stream: BufferedReader, fields: Fields) -> Iterator[LazyRow]:
    with ExitStack() as stack:
        file = stream.raw
        if not stream.seekable():  # compressed as a whole, but its index is at its end
            file = stack.enter_context(TemporaryFile())
            shutil.copyfileobj(stream, file)
        parquet = pq.ParquetFile(file, buffer_size=BUFFER_BYTES, pre_buffer=False)
        total = parquet.metadata.num_rows
        groups = (_row_group(parquet, group, fields) for group in range(parquet.num_row_groups))
        for count, row in enumerate(chain.from_iterable(groups), 1):
            yield replace(row, share=count / total)


def _row_group(parquet: pq.ParquetFile, group: int, fields: Fields) -> Iterator[LazyRow]:
    names = parquet.schema_arrow.names
    columns = [name for name in names if fields.may_use(name)] or names[:1]
    unread = dict.fromkeys(names)  # so that a message can list every column
    metadata = parquet.metadata.row_group(group)
    size = _checked_size(metadata, columns)
    batch_rows = min(_BATCH_ROWS, 1 + MAX_RECORD_SIZE * metadata.num_rows // (size + 1))
    for batch in parquet.iter_batches(batch_rows, [group], columns, use_threads=False):
        plain = pa.RecordBatch.from_arrays([*map(_plain, batch.columns)], batch.schema.names)
        for index in range(plain.num_rows):
            yield _row(plain.slice(index, 1), unread)


def _checked_size(metadata: pq.RowGroupMetaData, columns: list[str]) -> int:
    """A page is decompressed whole, so a bomb has to be told from the index."""
    chunks = [
        chunk
        for chunk in map(metadata.column, range(metadata.num_columns))
        if chunk.path_in_schema in columns or chunk.path_in_schema.partition(".")[0] in columns
    ]
    size = sum(chunk.total_uncompressed_size for chunk in chunks)
    stored = sum(chunk.total_compressed_size for chunk in chunks)
    if size > _FREE_COLUMN_BYTES + MAX_EXPANSION * stored:
        raise UnreadableFileError("a row group expands like a decompression bomb")
    return size


def _plain(column: pa.Array) -> pa.Array:
    """As text, a date needs no pandas for its nanoseconds and cannot overflow."""
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    is_date = pa.types.is_timestamp(column.type) or pa.types.is_date(column.type)
    return column.cast(pa.string()) if is_date else column


def _row(single: pa.RecordBatch, unread: dict[str, None]) -> LazyRow:
    if single.nbytes > MAX_RECORD_SIZE:
        return OVERSIZED
    try:
        return parsed(unread | single.to_pylist(maps_as_pydicts="lossy")[0])
    except (ValueError, OverflowError) as error:
        return refused(f"a value cannot be read: {error}")
