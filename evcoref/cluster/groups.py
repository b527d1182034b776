"""Which files are read as one stream: a large file alone, or small files of one folder."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from evcoref.cluster.hashing import digest
from evcoref.cluster.listing import Source
from evcoref.cluster.output import StoredShard

LARGE_FILE_BYTES = 500_000
MEAN_PACK_BYTES = 2_000_000
_COST_OF_OPENING_BYTES = 2_000


@dataclass(frozen=True, kw_only=True)
class Group:
    """Files to read, with every stored shard that holds rows of theirs."""

    sources: list[Source]
    stored: dict[str, StoredShard]

    @property
    def name(self) -> str:
        return digest(self.sources[0].uri)

    @property
    def size(self) -> int:
        return sum(source.size for source in self.sources)


def pack(sources: Iterable[Source]) -> Iterator[list[Source]]:
    """A file's own name and size say if it ends a pack, so a new file disturbs one pack alone."""
    open_packs: defaultdict[str, list[Source]] = defaultdict(list)
    for source in sorted(sources, key=lambda source: source.uri):
        if source.size >= LARGE_FILE_BYTES:
            yield [source]
            continue
        folder = source.uri.rpartition("/")[0]
        open_packs[folder].append(source)
        if int(digest(source.uri), 16) % MEAN_PACK_BYTES < source.size + _COST_OF_OPENING_BYTES:
            yield open_packs.pop(folder)
    yield from open_packs.values()
