"""What each Parquet file says about itself: all that a later run needs to know."""

import json
from dataclasses import asdict, dataclass, fields

import pyarrow as pa
import pyarrow.parquet as pq

from evcoref.cluster.storage import Location
from evcoref.errors import EvcorefError
from evcoref.tables import FORMAT_KEY, FORMAT_VERSION

_KEY = b"evcoref.shard"


@dataclass(frozen=True, kw_only=True)
class Footer:
    name: str  # the group, the shard's number in it, and the fingerprint of its input records
    settings: str  # the fingerprint of the model and the settings
    sources: dict[str, int]  # the size of each input file, by URI
    statuses: dict[str, int]
    # The seal, on a group's last shard alone: the state of the files, and the shards they gave.
    stamps: dict[str, str]
    shards: list[str]

    @property
    def rows_fingerprint(self) -> tuple[str, str, dict[str, int]]:
        """Equal in the three files of a shard exactly if their rows belong together."""
        return self.name, self.settings, self.statuses


def to_parquet(table: pa.Table, footer: Footer) -> bytes:
    sink = pa.BufferOutputStream()
    with pq.ParquetWriter(sink, table.schema, compression="zstd") as writer:
        writer.write_table(table)
        writer.add_key_value_metadata({_KEY: json.dumps(asdict(footer))})
    return sink.getvalue().to_pybytes()


def read_footer(location: Location) -> Footer | None:
    """None for a damaged file. A fault of the storage is raised: it says nothing of the file."""
    try:
        with location.filesystem.open_input_file(location.path) as file:
            metadata = pq.read_metadata(file).metadata or {}
    except pa.ArrowInvalid:
        return None
    except OSError as error:
        if "thrift" in str(error).lower():  # how Arrow reports a garbled footer
            return None
        raise
    if int(metadata.get(FORMAT_KEY, 0)) > FORMAT_VERSION:
        raise EvcorefError(f"{location.uri} is from a newer release: upgrade evcoref")
    if _KEY not in metadata:
        return None
    stored = json.loads(metadata[_KEY])
    return Footer(**{field.name: stored[field.name] for field in fields(Footer)})
