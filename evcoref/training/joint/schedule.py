"""The order of examples, the learning rate, and checkpoints to resume from."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from time import perf_counter

import numpy as np
import torch

from evcoref.training.joint.examples import Example
from evcoref.training.joint.learner import Learner

_WORDS_A_STEP = 1700
_WARM_UP_STEPS = 150
_DECAYING_SHARE = 0.7
_STEPS_A_CHECKPOINT = 100


def _batches(examples: Sequence[Example], epoch: int) -> Iterator[list[Example]]:
    rng = np.random.default_rng(epoch)
    batch: list[Example] = []
    for example in (examples[number] for number in rng.permutation(len(examples))):
        if len(example.words) and rng.random() < example.share:
            batch.append(example)
        if sum(len(member.words) for member in batch) >= _WORDS_A_STEP:
            yield batch
            batch = []
    if batch:
        yield batch


def run_epochs(
    learner: Learner, examples: Sequence[Example], epochs: int, checkpoint: Path
) -> Iterator[int]:
    """Train on from the checkpoint, if there is one, and yield each epoch's number as it ends."""
    if checkpoint.exists():
        learner.restore(torch.load(checkpoint, weights_only=True))
    plan = [(epoch, batch) for epoch in range(epochs) for batch in _batches(examples, epoch)]
    totals: Counter[str] = Counter()
    started = perf_counter()
    for step, (epoch, batch) in enumerate(plan[learner.steps :], learner.steps + 1):
        warming = step / min(_WARM_UP_STEPS, len(plan) / 10)
        decaying = (len(plan) - step + 1) / (len(plan) * _DECAYING_SHARE)
        totals.update(learner.step(batch, min(1, warming, decaying), np.random.default_rng(step)))
        if step == len(plan) or plan[step][0] != epoch:
            yield epoch + 1
        if step % _STEPS_A_CHECKPOINT == 0 or step == len(plan):
            torch.save(learner.state(), checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)
            losses = " ".join(f"{name} {total:.0f}" for name, total in sorted(totals.items()))
            print(
                f"step {step}/{len(plan)}, {perf_counter() - started:.0f} s: {losses}", flush=True
            )
            totals.clear()
