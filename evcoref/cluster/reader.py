"""The actor that streams one group at a time and hands out its shards."""

import math
from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from evcoref.article import Article
from evcoref.cluster.entries import GroupEntries
from evcoref.cluster.groups import Group
from evcoref.cluster.listing import Source
from evcoref.cluster.output import Output
from evcoref.cluster.parsing import parse_records
from evcoref.cluster.settings import Settings
from evcoref.cluster.shards import Shard, cut_shards
from evcoref.cluster.usage import Usage
from evcoref.readers import UnreadableFileError, read_records

MOST_PIECES = 16
_SMALLEST_PIECE = 20_000  # characters: enough to make the cost of a call negligible


@dataclass(frozen=True, kw_only=True)
class Order:
    """What the driver learns of a shard. The records themselves go straight to the workers."""

    name: str
    is_done: bool
    is_last: bool
    n_documents: int
    pieces: list[list[int]]  # the entries that need the model, in lots of one call each
    bytes_read: float  # of the group, so far
    unreadable: dict[str, str]
    usage: Usage


class Reader:
    def __init__(self, output: Output, settings: Settings) -> None:
        self._output, self._settings = output, settings

    def ping(self) -> None:
        """Answers once the actor is up."""

    def open(self, group: Group, written: Collection[str], barred: Mapping[str, str]) -> None:
        """`written` has been done by this run; `barred` are files to report without opening."""
        settings = self._settings
        self._done = {n for n, shard in group.stored.items() if shard.is_done(settings.fingerprint)}
        self._done.update(written)
        self._barred = barred
        self._bytes_read, self._helpers = 0.0, 0
        self._entries = GroupEntries(group, self._output, settings.model_id, self._articles)
        self._shards = cut_shards(group, self._entries, settings.model_id)

    def next_shard(self, helpers: int) -> tuple[Order, Shard | None]:
        self._helpers = helpers
        usage = Usage()
        with usage.timed("reader", "read"):
            shard = next(self._shards)
        is_last = bool(shard.shards)
        is_done = shard.name in self._done and not is_last  # the seal is always renewed
        order = Order(
            name=shard.name,
            is_done=is_done,
            is_last=is_last,
            n_documents=len(shard.entries),
            pieces=[] if is_done else _pieces(shard),
            bytes_read=self._bytes_read,
            unreadable=self._entries.unreadable,
            usage=usage,
        )
        return order, None if is_done else shard

    def try_reading(self, source: Source) -> None:
        """Finds the file that kills its reader."""
        group = Group(sources=[source], stored={})
        self.open(group, (), {})
        deque(self._shards, maxlen=0)

    def _articles(self, source: Source) -> Iterator[Article]:
        assert source.location
        before = self._bytes_read

        def advance(share: float) -> None:
            self._bytes_read = before + share * source.size

        try:
            if source.uri in self._barred:
                raise UnreadableFileError(f"cannot read {source.uri}: {self._barred[source.uri]}")
            filesystem, path = source.location.filesystem, source.location.path
            records = read_records(filesystem, path, self._settings.fields, advance)
            yield from parse_records(records, lambda: self._helpers)
        except UnreadableFileError:
            raise
        except Exception as error:  # whatever a parser trips over costs this file alone
            raise UnreadableFileError(f"cannot read {source.uri}: {error!a}") from error
        finally:
            advance(1)


def split(indices: Sequence[int], parts: int) -> list[list[int]]:
    """Dealt out in turn, so that a run of long articles does not end up in one part."""
    return [list(indices[start::parts]) for start in range(min(parts, len(indices)))]


def _pieces(shard: Shard) -> list[list[int]]:
    indices = [index for index, entry in enumerate(shard.entries) if entry.needs_model]
    size = sum(len(shard.entries[index].article.text) + 1 for index in indices)
    return split(indices, min(MOST_PIECES, math.ceil(size / _SMALLEST_PIECE)))
