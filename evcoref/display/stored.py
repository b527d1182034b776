"""Reads an output folder a batch at a time, so that its size does not matter."""

from collections.abc import Iterator, Sequence

import pyarrow as pa
import pyarrow.parquet as pq

from evcoref.cluster.storage import Location
from evcoref.errors import EvcorefError
from evcoref.tables import FORMAT_KEY, FORMAT_VERSION, SCHEMAS, Record, from_tables

BATCH_ROWS = 65_536
BATCH_TEXTS = 256


class StoredOutput:
    """A shard is a file name that all three tables have. A document's rows are in one shard."""

    def __init__(self, root: Location) -> None:
        if not (root / "documents").exists():
            raise EvcorefError(
                f"no output at {root.uri}: give the folder that `evcoref run --output` wrote"
            )
        self.root = root
        self.is_complete = (root / "_SUCCESS").exists()
        self.shards = sorted(set.intersection(*map(self._file_names, SCHEMAS)))

    def batches(
        self, table: str, shard: str, columns: Sequence[str] | None = None
    ) -> Iterator[pa.RecordBatch]:
        location = self.root / table / shard
        size = BATCH_TEXTS if table == "documents" and columns is None else BATCH_ROWS
        try:
            with location.filesystem.open_input_file(location.path) as source:
                file = pq.ParquetFile(source)
                _check_version(file.schema_arrow, location.uri)
                yield from file.iter_batches(size, columns=columns)
        except (OSError, pa.ArrowException) as error:
            cause = " ".join(str(error).split())
            raise EvcorefError(
                f"cannot read {location.uri} ({cause}): repeat the run that wrote it"
            ) from error

    def find(self, column: str, value: str | None) -> Iterator[tuple[str, str]]:
        """The shard and `doc_key` of each document with this value, or of all, given None."""
        for shard in self.shards:
            for batch in self.batches("documents", shard, list({"doc_key", column})):
                values = batch[column].to_pylist()
                for row in (row for row, each in enumerate(values) if value in (each, None)):
                    yield shard, batch["doc_key"][row].as_py()

    def record(self, shard: str, doc_key: str) -> Record:
        tables = {}
        for name, schema in SCHEMAS.items():
            found = list(_rows_of(doc_key, self.batches(name, shard)))
            tables[name] = pa.Table.from_batches(found, None if found else schema)
        records = from_tables(tables)
        if not records:
            raise EvcorefError(
                f"{self.root.uri} is being rewritten: try again when its run is over"
            )
        return records[0]

    def _file_names(self, table: str) -> set[str]:
        names = (file.base_name for file in (self.root / table).files())
        return {name for name in names if name.endswith(".parquet") and name[0] not in "._"}


def _check_version(schema: pa.Schema, path: str) -> None:
    version = (schema.metadata or {}).get(FORMAT_KEY)
    if version is None:
        raise EvcorefError(f"{path} was not written by evcoref: move it out of the output")
    if int(version) > FORMAT_VERSION:
        raise EvcorefError(f"{path} is from a newer release: upgrade evcoref")


def _rows_of(doc_key: str, batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    """A document's rows lie together. Unlike a filter, a slice does not make Arrow load pandas."""
    for batch in batches:
        keys = batch["doc_key"].to_pylist()
        if doc_key in keys:
            yield batch.slice(keys.index(doc_key), keys.count(doc_key))
