"""A plan's groups, carried out on a Ray that is already connected."""

import asyncio
import math
from collections.abc import Sequence

import ray
from ray.exceptions import RayTaskError

from evcoref.cluster.crew import Crew
from evcoref.cluster.dispatch import Dispatcher
from evcoref.cluster.groups import Group
from evcoref.cluster.output import Output
from evcoref.cluster.progress import Progress
from evcoref.cluster.settings import Settings
from evcoref.errors import EvcorefError

_BYTES_WORTH_A_WORKER = 50_000


def execute(
    groups: Sequence[Group], output: Output, settings: Settings, progress: Progress, workers: float
) -> None:
    async def work() -> None:
        async with asyncio.TaskGroup() as tasks:
            crew = Crew(tasks, output, settings, progress, workers)
            ticker = tasks.create_task(progress.tick())
            try:
                # These load their models while the first shard is being read.
                worth = math.ceil(sum(group.size for group in groups) / _BYTES_WORTH_A_WORKER)
                crew.workers.grow(min(worth, int(ray.cluster_resources().get("CPU", 0))))
                await Dispatcher(tasks, crew, output, progress).run(groups)
            finally:
                ticker.cancel()
                crew.close()

    try:
        asyncio.run(work())
    except ExceptionGroup as errors:
        first = errors.exceptions[0]
        remote = first.cause if isinstance(first, RayTaskError) else None
        raise (remote if isinstance(remote, EvcorefError) else first) from None
    finally:
        progress.finish()
