"""Time by stage and peak memory, as each process reports them."""

import resource
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import perf_counter


@dataclass
class Usage:
    seconds: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    peak_megabytes: dict[str, int] = field(default_factory=dict)  # by the role of the process

    @contextmanager
    def timed(self, role: str, stage: str) -> Iterator[None]:
        started = perf_counter()
        yield
        self.seconds[stage] += perf_counter() - started
        self.peak_megabytes[role] = peak_megabytes()

    def add(self, other: "Usage") -> None:
        for stage, seconds in other.seconds.items():
            self.seconds[stage] += seconds
        for role, peak in other.peak_megabytes.items():
            self.peak_megabytes[role] = max(peak, self.peak_megabytes.get(role, 0))


def peak_megabytes() -> int:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit // 10**6
