"""Gradient descent as both networks use it."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

import torch
from torch import Tensor
from torch.optim import Optimizer
from torch.optim.lr_scheduler import LambdaLR

ROWS_A_STEP = 512
# A small corpus is gone through more often than its epochs say, or it would teach nothing.
FEWEST_STEPS_AN_EPOCH = 10


@dataclass(frozen=True)
class Descent:
    """The rate warms up and then falls to zero at the last step."""

    optimiser: Optimizer
    schedule: LambdaLR
    steps: int

    @classmethod
    def of(cls, optimiser: Optimizer, steps: int) -> "Descent":
        schedule = LambdaLR(optimiser, lambda step: min(20 * (step + 1), steps - step) / steps)
        return cls(optimiser, schedule, steps)

    @property
    def is_finished(self) -> bool:
        return self.schedule.last_epoch >= self.steps

    def step(self, loss: Tensor) -> None:
        loss.backward()
        self.optimiser.step()
        self.optimiser.zero_grad()
        self.schedule.step()


def steps_an_epoch(n_rows: int) -> int:
    return max(FEWEST_STEPS_AN_EPOCH, ceil(n_rows / ROWS_A_STEP))


def shuffled_batches(n_rows: int) -> Iterator[Tensor]:
    """Without end."""
    while True:
        yield from torch.randperm(n_rows).tensor_split(ceil(n_rows / ROWS_A_STEP))


def fast_type() -> torch.dtype:
    """bfloat16 where the CPU has it; elsewhere it is slower than float32."""
    has_it = torch.cpu.get_capabilities().get("avx512_bf16")
    return torch.bfloat16 if has_it else torch.float32


def fast_precision() -> torch.autocast:
    return torch.autocast("cpu", enabled=fast_type() == torch.bfloat16)
