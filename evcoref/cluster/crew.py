"""The job's actors, and the resources that each kind takes."""

import asyncio
import math

import ray

from evcoref.cluster.gpus import Gpus
from evcoref.cluster.output import Output
from evcoref.cluster.pool import Actor, Pool
from evcoref.cluster.progress import Progress
from evcoref.cluster.reader import Reader
from evcoref.cluster.settings import Settings
from evcoref.cluster.worker import Worker

_IDLE_WORKERS_A_READER = 4


class PlacedWorker(Worker):
    def node(self) -> str:
        return ray.get_runtime_context().get_node_id()


class Crew:
    """Only workers take a CPU and none waits for another, so one core is enough."""

    def __init__(
        self,
        tasks: asyncio.TaskGroup,
        output: Output,
        settings: Settings,
        progress: Progress,
        most_workers: float,
    ) -> None:
        worker = ray.remote(num_cpus=1)(PlacedWorker)
        reader = ray.remote(num_cpus=0, scheduling_strategy="SPREAD")(Reader)
        self._progress = progress
        self._gpus = Gpus(settings, progress.say)
        self.workers = Pool(
            tasks, lambda: worker.remote(output, settings), self._load, lambda: most_workers
        )
        self.readers = Pool(
            tasks,
            lambda: reader.remote(output, settings),
            lambda actor: actor.ping.remote(),
            self._most_readers,
        )

    def close(self) -> None:
        for actors in (self.workers, self.readers, self._gpus):
            actors.close()

    def _most_readers(self) -> int:
        """One reader can feed many workers, so more are started only while workers go idle."""
        wanted = self.readers.ready + math.ceil(self.workers.idle / _IDLE_WORKERS_A_READER)
        return max(1, min(wanted, self.workers.ready))

    async def _load(self, worker: Actor) -> None:
        node = await worker.node.remote()
        usage = await worker.load.remote(await self._gpus.assign(node))
        self._progress.worker_ready(node, len(self._gpus.servers), usage)
