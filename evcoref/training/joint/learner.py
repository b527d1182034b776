"""Gradient steps in bfloat16 over float32 weights, with a running average of those weights."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from evcoref.models.joint.networks import Networks
from evcoref.models.wordpieces import WordPieces
from evcoref.training.joint.examples import Example
from evcoref.training.joint.losses import WEIGHTS, batch_losses

_HEAD_RATE = 8e-4
_AVERAGED_STEPS = 400


class _ByteDropout(nn.Dropout):
    """Draws a byte for each unit. Torch's own draws take a tenth of a step on a CPU."""

    def forward(self, inputs: Tensor) -> Tensor:
        if not self.training or not self.p:
            return inputs
        draws = inputs.new_empty(inputs.numel() // 8 + 1, dtype=torch.int64).random_(-(2**63), None)
        threshold = round(self.p * 256)
        kept = draws.view(torch.uint8)[: inputs.numel()].view(inputs.shape) >= threshold
        return inputs * (kept.to(inputs.dtype) * (256 / (256 - threshold)))


class Learner:
    def __init__(self, networks: Networks, wordpieces: WordPieces, encoder_rate: float) -> None:
        self.networks, self.average, self.steps = networks, deepcopy(networks), 0
        self._wordpieces = wordpieces
        self._working = deepcopy(networks).bfloat16().train()
        for name, module in self._working.named_modules():
            if isinstance(module, nn.Dropout):
                # Dropout on attention weights costs much and adds little.
                module.__class__, module.p = _ByteDropout, module.p * ("attention.self" not in name)
        groups: dict[tuple[float, float], list[Tensor]] = {}
        for name, weight in networks.named_parameters():
            rate = encoder_rate if ".encoder." in name else _HEAD_RATE
            groups.setdefault((rate, 0.05 * (weight.ndim > 1)), []).append(weight)
        self._optimiser = torch.optim.AdamW(
            [
                {"params": p, "peak": rate, "weight_decay": decay}
                for (rate, decay), p in groups.items()
            ],
            betas=(0.9, 0.98),
            fused=True,
        )

    def step(
        self, batch: Sequence[Example], rate: float, rng: np.random.Generator
    ) -> dict[str, float]:
        """`rate` is the share of the peak learning rates."""
        weights, working = list(self.networks.parameters()), list(self._working.parameters())
        with torch.no_grad():
            for copy, weight in zip(working, weights, strict=True):
                copy.copy_(weight).grad = None
        losses = batch_losses(self._working, batch, self._wordpieces, rng)
        torch.stack([WEIGHTS[name] * loss / 100 for name, loss in losses.items()]).sum().backward()
        for weight, copy in zip(weights, working, strict=True):
            weight.grad = None if copy.grad is None else copy.grad.float()
        nn.utils.clip_grad_norm_(weights, 5.0, error_if_nonfinite=True, foreach=True)
        for group in self._optimiser.param_groups:
            group["lr"] = group["peak"] * rate
        self._optimiser.step()
        self.steps += 1
        with torch.no_grad():
            for mean, weight in zip(self.average.parameters(), weights, strict=True):
                mean.lerp_(weight, max(1 / _AVERAGED_STEPS, 8 / (self.steps + 7)))
        return {name: loss.item() for name, loss in losses.items()}

    def _parts(self) -> dict[str, Any]:
        return {"networks": self.networks, "average": self.average, "optimiser": self._optimiser}

    def state(self) -> dict[str, Any]:
        return {"steps": self.steps} | {k: part.state_dict() for k, part in self._parts().items()}

    def restore(self, state: dict[str, Any]) -> None:
        self.steps = state["steps"]
        for name, part in self._parts().items():
            part.load_state_dict(state[name])
