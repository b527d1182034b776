"""The counts of a run, and the line that shows them with the rate and the time left."""

import asyncio
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import timedelta
from time import monotonic
from typing import TYPE_CHECKING

from evcoref.cluster.footer import Footer
from evcoref.cluster.groups import Group
from evcoref.cluster.usage import Usage

if TYPE_CHECKING:  # the reader imports Ray
    from evcoref.cluster.reader import Order

_TERMINAL_SECONDS, _LOG_SECONDS = 0.5, 10.0


class Progress:
    def __init__(self, total_bytes: int) -> None:
        self.usage = Usage()
        self.statuses: Counter[str] = Counter()  # of the groups that this run has finished
        self.unreadable: dict[str, str] = {}
        self.computed = self.words = self.shards = self.gpus = self.workers_lost = 0
        self.workers: Counter[str] = Counter()  # started, by node
        self.began: float | None = None  # when the first worker had its model
        self.ended: float | None = None
        self._total_bytes, self._read_bytes = total_bytes, 0.0
        self._group_bytes: dict[str, float] = {}
        self._read = self._ordered = 0
        self._line_open = False

    def worker_ready(self, node: str, gpus: int, usage: Usage) -> None:
        self.began = self.began or monotonic()
        self.workers[node] += 1
        self.gpus = gpus
        self.usage.add(usage)

    def shard_read(self, group: Group, order: "Order") -> None:
        self.usage.add(order.usage)
        self._ordered += sum(map(len, order.pieces))
        gained = order.bytes_read - self._group_bytes.get(group.name, 0)
        if gained > 0:  # not so while a group is read again after a fault
            self._group_bytes[group.name] = order.bytes_read
            self._read_bytes += gained
            self._read += order.n_documents

    def piece_done(self, documents: int, words: int, usage: Usage) -> None:
        self.computed += documents
        self.words += words
        self.usage.add(usage)

    def shard_written(self, usage: Usage) -> None:
        self.shards += 1
        self.usage.add(usage)

    def group_done(self, footers: Sequence[Footer], unreadable: Mapping[str, str]) -> None:
        for footer in footers:
            self.statuses.update(footer.statuses)
        self.unreadable.update(unreadable)

    def line(self) -> str:
        if self.began is None:
            return "waiting for the first worker"
        rate = self.computed / max(monotonic() - self.began, 1e-3)
        if not (rate and self._read_bytes):
            return f"{self._read:,} documents read"
        unread = self._read * max(self._total_bytes / self._read_bytes - 1, 0)
        left = self._ordered - self.computed + unread
        return (
            f"{self.computed:,} of about {self.computed + left:,.0f} documents, "
            f"{rate:,.1f} a second, {timedelta(seconds=round(left / rate))} left"
        )

    async def tick(self) -> None:
        """One line that is redrawn on a terminal; a line now and then in a log."""
        next_log = monotonic() + _LOG_SECONDS
        while True:
            had_rate = self.computed > 0
            await asyncio.sleep(_TERMINAL_SECONDS)
            if sys.stderr.isatty():
                print(f"\r{self.line()}\x1b[K", end="", file=sys.stderr, flush=True)
                self._line_open = True
            elif monotonic() >= next_log or (self.computed and not had_rate):
                self.say(self.line())
                next_log = monotonic() + _LOG_SECONDS

    def say(self, message: str) -> None:
        self._clear()
        print(message, file=sys.stderr, flush=True)

    def finish(self) -> None:
        self.ended = monotonic()
        self._clear()

    def _clear(self) -> None:
        if self._line_open:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
            self._line_open = False
