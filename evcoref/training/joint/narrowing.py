"""Halves an encoder's feed-forward layers before it is fine-tuned, for speed.

Units go one at a time, each time the one that the others can best stand in for, and the others'
weights are corrected for it: Optimal Brain Surgeon, as in Kurtic et al. 2023 (ZipLM).
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from evcoref.errors import EvcorefError
from evcoref.models.joint.feeds import Window, word_feed
from evcoref.models.joint.networks import Networks
from evcoref.models.wordpieces import WordPieces

_DAMPING = 0.002


@torch.no_grad()
def narrow(networks: Networks, width: int, sample: Sequence[Window], pieces: WordPieces) -> None:
    encoder = networks.words.encoder
    full = getattr(encoder.config, "intermediate_size", 0)
    if width >= full:
        raise EvcorefError(f"this encoder cannot be narrowed to {width}: leave out --narrow")
    linears = [module for module in encoder.modules() if isinstance(module, nn.Linear)]
    widening = [linear for linear in linears if linear.out_features == full]
    moments = {
        linear: linear.weight.new_zeros(full, full)
        for linear in linears
        if linear.in_features == full
    }

    def gather(linear: nn.Linear, inputs: tuple[Tensor]) -> None:
        moments[linear] += inputs[0][0].T @ inputs[0][0]

    hooks = [linear.register_forward_pre_hook(gather) for linear in moments]
    for window in sample:
        networks.eval().words.score(**networks.tensors(word_feed([window], pieces)))
    for hook in hooks:
        hook.remove()
    for before, after in zip(widening, moments, strict=True):
        kept = _remove_units(after.weight, moments[after], width)
        before.weight, before.bias = (
            nn.Parameter(before.weight[kept]),
            nn.Parameter(before.bias[kept]),
        )
        after.weight = nn.Parameter(after.weight[:, kept].contiguous())
        before.out_features = after.in_features = width
    encoder.config.intermediate_size = width


def _remove_units(weight: Tensor, moments: Tensor, width: int) -> Tensor:
    """Corrects `weight` in place, and returns which of its columns stay."""
    moments.diagonal().add_(_DAMPING * moments.diagonal().mean())
    inverse = torch.linalg.inv(moments.double()).float()
    kept = torch.ones_like(weight[0], dtype=torch.bool)
    for _ in range(len(kept) - width):
        harm = weight.square().sum(0) / inverse.diagonal()
        unit = harm.masked_fill(~kept, torch.inf).argmin()
        stand_ins = inverse[unit] / inverse[unit, unit]
        weight.addr_(weight[:, unit].clone(), stand_ins, alpha=-1)
        inverse.addr_(inverse[:, unit].clone(), stand_ins, alpha=-1)
        kept[unit] = False
    return kept
