"""The driver's loop: groups to readers, pieces of shards to workers, and again after a fault.

The driver sees orders and counts. Records and rows pass between the actors by reference.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ray import ObjectRef

from evcoref.cluster.crew import Crew
from evcoref.cluster.groups import Group
from evcoref.cluster.output import Output, StoredShard
from evcoref.cluster.pool import ATTEMPTS, ActorLostError, DataLostError
from evcoref.cluster.progress import Progress
from evcoref.cluster.reader import MOST_PIECES, Order, split
from evcoref.errors import EvcorefError


@dataclass
class _GroupState:
    """What the driver keeps of a group: names, so that its memory stays flat."""

    group: Group
    written: dict[str, StoredShard] = field(default_factory=dict)
    begun: set[str] = field(default_factory=set)
    barred: dict[str, str] = field(default_factory=dict)
    current: list[str] = field(default_factory=list)  # the shards of the latest reading
    unreadable: dict[str, str] = field(default_factory=dict)

    @property
    def stored(self) -> dict[str, StoredShard]:
        return self.group.stored | self.written


class Dispatcher:
    def __init__(
        self, tasks: asyncio.TaskGroup, crew: Crew, output: Output, progress: Progress
    ) -> None:
        self._tasks, self._output, self._progress = tasks, output, progress
        self._readers, self._workers = crew.readers, crew.workers
        self._users: Counter[str] = Counter()  # of each stored shard: groups that may copy from it
        self._current: set[str] = set()
        self._bytes_left = 0

    async def run(self, groups: Sequence[Group]) -> None:
        self._users.update(name for group in groups for name in group.stored)
        self._bytes_left = sum(group.size for group in groups)
        started = []
        for group in sorted(groups, key=lambda group: -group.size):
            await self._readers.has_room()
            started.append(self._tasks.create_task(self._group(_GroupState(group))))
            await asyncio.sleep(0)  # lets it join the readers' queue
        await asyncio.gather(*started)

    async def _group(self, state: _GroupState) -> None:
        setbacks = 0
        while True:
            n_written = len(state.written)
            if await self._attempt(state):
                break
            setbacks = 1 if len(state.written) > n_written else setbacks + 1
            if setbacks == 2:
                await self._bar_deadly_files(state)
            if setbacks > ATTEMPTS:
                uri = state.group.sources[0].uri
                raise EvcorefError(f"workers keep dying on {uri}: check their memory and logs")
        await self._conclude(state)

    async def _conclude(self, state: _GroupState) -> None:
        """Only now, with its new shards all written, do a group's old ones go."""
        self._bytes_left -= state.group.size
        stored = state.stored
        footers = [stored[name].footer for name in state.current]
        self._progress.group_done(footers, state.unreadable)
        self._current.update(state.current)
        self._users.subtract(state.group.stored.keys())
        for name in {*stored, *state.begun} - self._current:
            if not self._users[name]:
                await asyncio.to_thread(self._output.delete, name)

    async def _attempt(self, state: _GroupState) -> bool:
        """Whether the group got to its end. Its shards that are done are passed over."""
        writes, is_read = [], False
        with suppress(ActorLostError):
            async for order, shard in self._read(state):
                if not order.is_done:
                    writes.append(self._tasks.create_task(self._shard(state, order, shard)))
            is_read = True
        return all(await asyncio.gather(*writes)) and is_read

    async def _read(self, state: _GroupState) -> AsyncIterator[tuple[Order, ObjectRef]]:
        """From the group's start, and no faster than the workers take its shards."""
        group, size = replace(state.group, stored=state.stored), state.group.size
        state.current = []
        async with self._readers.actor(urgent=bool(state.begun)) as reader:
            await reader.open.remote(group, set(state.written), state.barred)
            is_last = False
            while not is_last:
                await self._workers.has_room()
                helpers = round(self._workers.ready * size / max(self._bytes_left, 1))
                reply, shard = reader.next_shard.options(num_returns=2).remote(helpers)
                order = await reply
                self._readers.grow()
                self._progress.shard_read(group, order)
                state.current.append(order.name)
                is_last, state.unreadable = order.is_last, order.unreadable
                yield order, shard

    async def _bar_deadly_files(self, state: _GroupState) -> None:
        for source in (source for source in state.group.sources if source.location):
            try:
                async with self._readers.actor(urgent=True) as reader:
                    await reader.try_reading.remote(source)
            except ActorLostError:
                state.barred[source.uri] = "it crashed its reader"

    async def _shard(self, state: _GroupState, order: Order, shard: ObjectRef) -> bool:
        """Whether it was written. If not, its records were lost and must be read again."""
        state.begun.add(order.name)
        with suppress(DataLostError):
            rows, crashed = await self._resolve_all(shard, order.pieces, crashes=0)
            for _ in range(ATTEMPTS):
                with suppress(ActorLostError):
                    async with self._workers.actor(urgent=True) as worker:
                        footer, usage = await worker.write.remote(shard, crashed, *rows)
                    state.written[order.name] = StoredShard(footer)
                    self._progress.shard_written(usage)
                    return True
        return False

    async def _resolve_all(
        self, shard: ObjectRef, pieces: Sequence[list[int]], crashes: int
    ) -> tuple[list[ObjectRef], list[int]]:
        """References to the rows, and the entries that no worker survived."""
        results = await asyncio.gather(*(self._resolve(shard, each, crashes) for each in pieces))
        return [r for rows, _ in results for r in rows], [i for _, lost in results for i in lost]

    async def _resolve(
        self, shard: ObjectRef, piece: list[int], crashes: int
    ) -> tuple[list[ObjectRef], list[int]]:
        try:
            async with self._workers.actor(urgent=crashes > 0) as worker:
                report, rows = worker.resolve.options(num_returns=2).remote(shard, piece)
                self._progress.piece_done(len(piece), *await report)
            return [rows], []
        except ActorLostError:
            self._progress.workers_lost += 1
        # Smaller and smaller pieces corner a document that is to blame, if there is one.
        if len(piece) == 1 and crashes + 1 >= ATTEMPTS:
            return [], piece
        return await self._resolve_all(shard, split(piece, MOST_PIECES), crashes + 1)
