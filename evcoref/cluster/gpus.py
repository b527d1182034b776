"""A server on each GPU, shared by the workers of its node. Other nodes use their CPUs."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle
from typing import Any

import ray
from ray.exceptions import RayError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from evcoref.cluster.pool import Actor
from evcoref.cluster.settings import Settings
from evcoref.cluster.worker import GpuServer, Infer

PATIENCE_SECONDS = 120  # another job may hold the GPU


class Gpus:
    def __init__(self, settings: Settings, warn: Callable[[str], None]) -> None:
        self._settings, self._warn = settings, warn
        self._turns: dict[str, Iterator[Actor]] = {}
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self.servers: list[Actor] = []

    async def assign(self, node: str) -> Infer | None:
        """For a new worker: the next GPU of its node, if that has any that work."""
        async with self._locks[node]:
            if node not in self._turns:
                resources = next(
                    each["Resources"] for each in ray.nodes() if each["NodeID"] == node
                )
                starts = (self._start(node) for _ in range(int(resources.get("GPU", 0))))
                self._turns[node] = cycle(filter(None, await asyncio.gather(*starts)))
        server = next(self._turns[node], None)
        return partial(_infer, server) if server else None

    def close(self) -> None:
        for server in self.servers:
            ray.kill(server)

    async def _start(self, node: str) -> Actor | None:
        server: Actor = (
            ray.remote(GpuServer)
            .options(
                num_cpus=0,  # the workers hold every CPU
                num_gpus=1,
                max_restarts=-1,
                max_task_retries=1,
                scheduling_strategy=NodeAffinitySchedulingStrategy(node, soft=False),
            )
            .remote(self._settings)
        )
        try:
            problem = await asyncio.wait_for(server.check.remote(), PATIENCE_SECONDS)
        except (TimeoutError, RayError):
            problem = "it is busy or does not answer"
        if problem:
            self._warn(f"working without a GPU that cannot be used: {problem}")
            ray.kill(server)
            return None
        self.servers.append(server)
        return server


def _infer(server: Actor, batch: Sequence[Any]) -> list[Any] | None:
    """None leaves the batch to the worker's CPU, so that a GPU's fault costs no document."""
    try:
        return ray.get(server.infer.remote(batch))
    except RayError:
        return None
