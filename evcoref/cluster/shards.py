"""A group's records cut into shards, and a shard's rows put together and written."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import pyarrow as pa
import pyarrow.compute as pc

from evcoref.cluster.entries import Entry, GroupEntries
from evcoref.cluster.footer import Footer
from evcoref.cluster.groups import Group
from evcoref.cluster.hashing import digest
from evcoref.cluster.output import Output
from evcoref.tables import SCHEMAS, Record, from_tables, to_tables

# A shard is an eighth of all before it in its group, within these bounds: a small file is saved
# often, and a huge one does not become a heap of tiny Parquet files.
SMALLEST_SHARD, LARGEST_SHARD = 500_000, 8_000_000  # characters
_COST_OF_A_ROW = 200

Tables = Mapping[str, pa.Table]


@dataclass(frozen=True, kw_only=True)
class Shard:
    name: str
    entries: Sequence[Entry]
    sources: dict[str, int]
    stamps: dict[str, str] = field(default_factory=dict)  # the seal: see `Footer`
    shards: list[str] = field(default_factory=list)


def cut_shards(group: Group, entries: GroupEntries, model: str) -> Iterator[Shard]:
    """At least one shard; the last seals the group.

    A name holds the fingerprint of the records, so an edit never overwrites results that
    another shard still has to copy.
    """
    sizes = {source.uri: source.size for source in group.sources}
    names: list[str] = []
    for part, is_last in _parts(entries):
        fingerprint = digest([_describe(entry, model) for entry in part])
        names.append(f"{group.name}-{len(names):05d}-{fingerprint}")
        shard = Shard(
            name=names[-1], entries=part, sources={e.source: sizes[e.source] for e in part}
        )
        if is_last:
            read = [s for s in group.sources if s.location and s.uri not in entries.unreadable]
            stamps = dict.fromkeys(sizes, "") | {source.uri: source.stamp for source in read}
            shard = replace(shard, sources=sizes, stamps=stamps, shards=names)
        yield shard


def write_shard(shard: Shard, computed: Sequence[Tables], output: Output, settings: str) -> Footer:
    """Add the rows that needed no model to those that did, and write all in input order."""
    parts = [*computed, to_tables(_known_records(shard.entries, output))]
    keys = pa.array([entry.doc_key for entry in shard.entries], pa.string())
    tables = {}
    for name in SCHEMAS:
        table = pa.concat_tables(part[name] for part in parts)
        tables[name] = table.take(pc.sort_indices(pc.index_in(table["doc_key"], keys)))
    footer = Footer(
        name=shard.name,
        settings=settings,
        sources=shard.sources,
        statuses=dict(Counter(tables["documents"]["status"].to_pylist())),
        stamps=shard.stamps,
        shards=shard.shards,
    )
    output.write(tables, footer)
    return footer


def _parts(entries: Iterable[Entry]) -> Iterator[tuple[list[Entry], bool]]:
    part: list[Entry] = []
    before = size = 0
    for entry in entries:
        if size >= min(max(before // 8, SMALLEST_SHARD), LARGEST_SHARD):
            yield part, False
            part, before, size = [], before + size, 0
        part.append(entry)
        article = entry.article
        texts = (article.text, article.title, article.url, entry.doc_id, *article.extra.values())
        size += _COST_OF_A_ROW + sum(map(len, filter(None, texts)))
    yield part, True


def _describe(entry: Entry, model: str) -> tuple[object, ...]:
    """All that the entry's rows take from the input."""
    article = entry.article
    return (
        *(entry.doc_key, entry.doc_id, entry.content_hash, article.url, article.title),
        article.published and article.published.replace(tzinfo=None),
        *(dict(article.extra), article.refusal, article.error),
        entry.model if entry.model != model else None,  # kept from a file that is not input now
    )


def _known_records(entries: Sequence[Entry], output: Output) -> Iterator[Record]:
    wanted = defaultdict(list)
    for entry in entries:
        if entry.stored:
            shard, key = entry.stored
            wanted[shard].append((key, entry))
        elif entry.article.refusal:
            yield entry
    for shard, copies in wanted.items():
        keys = pa.array([key for key, _ in copies])
        tables = {name: output.read(shard, name) for name in SCHEMAS}
        records = from_tables(
            {n: t.filter(pc.is_in(t["doc_key"], keys)) for n, t in tables.items()}
        )
        documents = {record.doc_key: record.document for record in records}
        yield from (entry.resolved(documents[key]) for key, entry in copies)
