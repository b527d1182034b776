"""The output folder: its shards, and the only code that changes them."""

import json
import re
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

import pyarrow as pa
import pyarrow.parquet as pq

from evcoref.cluster.footer import Footer, read_footer, to_parquet
from evcoref.cluster.storage import Location
from evcoref.errors import EvcorefError
from evcoref.tables import SCHEMAS

RUNS = "_runs"

_SHARD_FILE = re.compile(r"([0-9a-f]{16}-\d{5,}-[0-9a-f]{16})\.parquet")
# A shard's documents file is written last and deleted first: without it the rest is litter.
_WRITING_ORDER = ("events", "mentions", "documents")
_OURS = re.compile(rf"(^|/)({RUNS}/|_SUCCESS$|({'|'.join(SCHEMAS)})/{_SHARD_FILE.pattern}$)")


def is_written_by_a_run(path: str) -> bool:
    return bool(_OURS.search(path))


@dataclass(frozen=True)
class StoredShard:
    footer: Footer  # of its documents file
    whole: bool = True  # all three files are there and agree
    modified: int = 0

    def is_done(self, settings: str) -> bool:
        footer = self.footer
        return self.whole and footer.settings == settings and "failed" not in footer.statuses


@dataclass(frozen=True)
class Inventory:
    shards: dict[str, StoredShard]
    litter: list[str]  # shards with no readable documents file
    foreign: list[str]  # other people's Parquet files in the tables' folders


@dataclass(frozen=True)
class Output:
    root: Location
    run_id: str

    @property
    def live(self) -> Location:
        """The folder of the running job's ticket and temporary files."""
        return self.root / RUNS / "live"

    @property
    def ticket(self) -> Location:
        return self.live / self.run_id

    @property
    def success(self) -> Location:
        return self.root / "_SUCCESS"

    def inventory(self) -> Inventory:
        found: dict[str, dict[str, int]] = {}
        foreign = []
        for table in SCHEMAS:
            for info in (self.root / table).files():
                if ours := _SHARD_FILE.fullmatch(info.base_name):
                    found.setdefault(ours[1], {})[table] = info.mtime_ns
                elif info.base_name.endswith(".parquet"):
                    foreign.append(self.root.scheme + info.path)
        with ThreadPoolExecutor(1 if self.root.is_local else 64) as threads:
            stored = dict(
                zip(found, threads.map(self._inspect, found, found.values()), strict=True)
            )
        shards = {name: shard for name, shard in stored.items() if shard}
        return Inventory(shards, sorted(stored.keys() - shards.keys()), foreign)

    def read(self, shard: str, table: str, columns: Sequence[str] | None = None) -> pa.Table:
        location = self._file(shard, table)
        try:
            with location.filesystem.open_input_file(location.path) as file:
                return pq.ParquetFile(file).read(columns, use_threads=False)
        except (OSError, pa.ArrowException) as error:
            advice = "if it is damaged, delete it and run again"
            raise EvcorefError(f"cannot read {location.uri} ({advice}): {error}") from error

    def write(self, tables: Mapping[str, pa.Table], footer: Footer) -> None:
        for table in _WRITING_ORDER:
            self._publish(self._file(footer.name, table), to_parquet(tables[table], footer))

    def delete(self, shard: str) -> None:
        self.check_ticket()
        for table in reversed(_WRITING_ORDER):
            self._file(shard, table).delete()

    def mark_complete(self) -> None:
        if not self.success.exists():
            self._publish(self.success, b"")

    def write_summary(self, summary: Mapping[str, Any]) -> Location:
        location = self.root / RUNS / f"{self.run_id}.json"
        self._publish(location, json.dumps(summary, indent=1).encode() + b"\n")
        return location

    def check_ticket(self) -> None:
        """Stops the workers of a killed run, and nodes that would write to a disk of their own."""
        if not self.ticket.exists():
            raise EvcorefError(
                f"this run no longer holds {self.root.uri}: either another run took it over, or "
                "not every node can see it (on a cluster, use s3://, gs:// or a shared disk)"
            )

    def _file(self, shard: str, table: str) -> Location:
        return self.root / table / f"{shard}.parquet"

    def _inspect(self, name: str, modified: Mapping[str, int]) -> StoredShard | None:
        footers = {table: read_footer(self._file(name, table)) for table in modified}
        if (footer := footers.get("documents")) is None:
            return None
        agreeing = [
            f for f in footers.values() if f and f.rows_fingerprint == footer.rows_fingerprint
        ]
        return StoredShard(footer, len(agreeing) == len(SCHEMAS), modified["documents"])

    def _publish(self, location: Location, content: bytes) -> None:
        try:
            self.check_ticket()
            if not location.is_local:
                location.write(content)
                return
            temporary = self.live / f"{uuid4().hex}.tmp"
            temporary.write(content)
            self.check_ticket()
            Path(location.path).parent.mkdir(exist_ok=True)
            Path(temporary.path).replace(location.path)
        except OSError as error:
            raise EvcorefError(
                f"cannot write {location.uri}: {error.strerror or error}; "
                "when that is mended, the same command resumes"
            ) from error
