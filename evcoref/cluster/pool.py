"""Actors that are started as calls wait for them, and replaced when they die."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

import ray
from ray.exceptions import ObjectLostError, OutOfMemoryError, RayActorError

from evcoref.errors import EvcorefError

Actor = Any

ATTEMPTS = 3
_LEAD = 16  # how far the queue, and the actors asked for, may run ahead of twice those at work


class ActorLostError(Exception):
    """The actor died during a call, through that call's fault or not."""


class DataLostError(Exception):
    """A call's arguments went down with a node."""


class Pool:
    """Actors that the cluster has no room for stay pending. That is what the autoscaler reacts
    to, what fills a node as it joins, and, unlike a request for resources, it ends with the job.
    """

    def __init__(
        self,
        tasks: asyncio.TaskGroup,
        create: Callable[[], Actor],
        prepare: Callable[[Actor], Awaitable[None]],
        limit: Callable[[], float],
    ) -> None:
        self._tasks, self._create, self._prepare, self._limit = tasks, create, prepare, limit
        self._actors: set[Actor] = set()
        self._starting: set[asyncio.Task[None]] = set()
        self._idle: list[Actor] = []
        self._waiting: deque[asyncio.Future[Actor]] = deque()
        self._queue_moved = asyncio.Event()
        self.ready = 0

    @property
    def idle(self) -> int:
        return len(self._idle)

    @asynccontextmanager
    async def actor(self, *, urgent: bool = False) -> AsyncIterator[Actor]:
        """The sole use of one. An urgent caller goes first, and gets one known to be alive."""
        actor = await self._acquire(urgent)
        while urgent and not await _is_alive(actor):
            self._replace(actor)
            actor = await self._acquire(urgent)
        try:
            yield actor
        except (RayActorError, OutOfMemoryError) as error:
            self._replace(actor)
            raise ActorLostError from error
        except ObjectLostError as error:
            self._release(actor)
            raise DataLostError from error
        self._release(actor)

    async def has_room(self) -> None:
        """Returns when so few calls wait that more are welcome."""
        while len(self._waiting) >= self.ready + _LEAD:
            self._queue_moved.clear()
            await self._queue_moved.wait()

    def grow(self, at_least: int = 0) -> None:
        wanted = min(self.ready - self.idle + len(self._waiting), 2 * self.ready + _LEAD)
        while self.ready + len(self._starting) < min(max(wanted, at_least), self._limit()):
            self._starting.add(self._tasks.create_task(self._start()))

    def close(self) -> None:
        self._limit = lambda: 0
        for task in self._starting:
            task.cancel()
        for actor in self._actors:
            ray.kill(actor)

    async def _start(self) -> None:
        for attempt in range(1, ATTEMPTS + 1):
            actor = self._create()
            self._actors.add(actor)
            try:
                await self._prepare(actor)
                break
            except (RayActorError, OutOfMemoryError) as error:
                self._discard(actor)
                if attempt == ATTEMPTS:
                    last_line = str(error).strip().splitlines()[-1]
                    raise EvcorefError(f"workers die as they start: {last_line}") from error
        self._starting.discard(asyncio.current_task())
        self.ready += 1
        self._release(actor)
        self.grow()

    async def _acquire(self, urgent: bool) -> Actor:
        if self._idle:
            return self._idle.pop()
        turn: asyncio.Future[Actor] = asyncio.Future()
        (self._waiting.appendleft if urgent else self._waiting.append)(turn)
        self.grow()
        return await turn

    def _release(self, actor: Actor) -> None:
        if not self._waiting:
            self._idle.append(actor)
            return
        with suppress(asyncio.InvalidStateError):  # the whole job is being cancelled
            self._waiting.popleft().set_result(actor)
        self._queue_moved.set()

    def _replace(self, actor: Actor) -> None:
        self._discard(actor)
        self.ready -= 1
        self.grow()

    def _discard(self, actor: Actor) -> None:
        self._actors.remove(actor)
        ray.kill(actor)


async def _is_alive(actor: Actor) -> bool:
    try:
        await actor.ping.remote()
    except (RayActorError, OutOfMemoryError):
        return False
    return True
