"""Counts over a whole output. Memory grows with its days and its vocabulary, not with its size."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from evcoref.display.stored import StoredOutput

# A good sample has a long main chain in an article short enough to read.
SAMPLE_SENTENCES = 25


class Sample(NamedTuple):
    merit: tuple[bool, bool, int]
    shard: str
    doc_key: str


@dataclass
class Summary:
    statuses: Counter[str] = field(default_factory=Counter)
    causes: dict[str, str] = field(default_factory=dict)  # an example for each status
    n_words: int = 0
    n_mentions: int = 0
    types: Counter[str] = field(default_factory=Counter)
    daily: Counter[tuple[str, date | None]] = field(default_factory=Counter)  # by type and day
    main_events: Counter[tuple[str, str]] = field(default_factory=Counter)  # by lemma and type
    samples: dict[tuple[str, str], Sample] = field(default_factory=dict)


def summarise(output: StoredOutput) -> Summary:
    summary = Summary()
    for shard in output.shards:
        for batch in output.batches("documents", shard, ["doc_id", "status", "error", "n_words"]):
            _add_documents(summary, batch)
        for batch in output.batches("events", shard, _EVENT_COLUMNS):
            _add_events(summary, batch)
            _add_main_events(summary, batch.filter(batch["is_main"]), shard)
    return summary


_EVENT_COLUMNS = [
    "doc_key", "published", "lemma", "type", "n_mentions", "last_sentence", "is_main", "patient",
]  # fmt: skip


def _add_documents(summary: Summary, batch: pa.RecordBatch) -> None:
    summary.n_words += pc.sum(batch["n_words"], min_count=0).as_py()
    summary.statuses.update(batch["status"].to_pylist())
    for row in batch.filter(batch["error"].is_valid()).to_pylist():
        summary.causes.setdefault(row["status"], f"{row['doc_id']}: {row['error']}")


def _add_events(summary: Summary, batch: pa.RecordBatch) -> None:
    summary.n_mentions += pc.sum(batch["n_mentions"], min_count=0).as_py()
    for kind, day, count in _counts(type=batch["type"], day=batch["published"].cast(pa.date32())):
        summary.types[kind] += count
        summary.daily[kind, day] += count


def _counts(**columns: pa.Array) -> Iterator[tuple[Any, ...]]:
    groups = pa.table(columns).group_by(list(columns), use_threads=False)
    counted = groups.aggregate([([], "count_all")])
    return zip(*(counted[name].to_pylist() for name in [*columns, "count_all"]), strict=True)


def _add_main_events(summary: Summary, batch: pa.RecordBatch, shard: str) -> None:
    for row in batch.drop_columns("published").to_pylist():
        key = row["lemma"], row["type"]
        summary.main_events[key] += 1
        is_short = row["last_sentence"] < SAMPLE_SENTENCES
        merit = is_short, row["patient"] is not None, row["n_mentions"]
        if key not in summary.samples or merit > summary.samples[key].merit:
            summary.samples[key] = Sample(merit, shard, row["doc_key"])
