"""Cuts feed-forward units and attention heads from an encoder before it is fine-tuned, for speed.

They go one at a time, each time the one that the others can best stand in for, and the others'
weights are corrected for it: Optimal Brain Surgeon, as in Kurtic et al. 2023 (ZipLM).
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from evcoref.errors import EvcorefError
from evcoref.models.joint.feeds import Window, word_feed
from evcoref.models.joint.networks import Networks
from evcoref.models.wordpieces import WordPieces

FEED_FORWARD_KEPT = 1 / 2
HEADS_KEPT = 2 / 3
_DAMPING = 0.002
_GELU_SLOPE = 1.702


class _Cut(NamedTuple):
    producers: Sequence[nn.Linear]
    consumer: nn.Linear
    unit_width: int
    kept_share: float


def _cuts(encoder: Any) -> Iterator[_Cut]:
    try:
        for layer in encoder.encoder.layer:
            heads = layer.attention.self
            projections = heads.query, heads.key, heads.value
            yield _Cut(
                projections, layer.attention.output.dense, heads.attention_head_size, HEADS_KEPT
            )
            yield _Cut([layer.intermediate.dense], layer.output.dense, 1, FEED_FORWARD_KEPT)
    except AttributeError as error:
        raise EvcorefError("only encoders built like BERT narrow: leave out --narrow") from error


@torch.no_grad()
def narrow(networks: Networks, sample: Sequence[Window], wordpieces: WordPieces) -> None:
    cuts = list(_cuts(networks.words.encoder))
    moments: dict[nn.Module, Any] = {cut.consumer: 0 for cut in cuts}

    def gather(linear: nn.Module, inputs: tuple[Tensor]) -> None:
        moments[linear] += inputs[0][0].T @ inputs[0][0]

    hooks = [linear.register_forward_pre_hook(gather) for linear in moments]
    for window in sample:
        networks.eval().words.score(**networks.tensors(word_feed([window], wordpieces)))
    for hook in hooks:
        hook.remove()
    for cut in cuts:
        kept = _remove_units(cut, moments[cut.consumer])
        cut.consumer.weight = nn.Parameter(cut.consumer.weight[:, kept].contiguous())
        for linear in cut.producers:
            linear.weight, linear.bias = map(nn.Parameter, (linear.weight[kept], linear.bias[kept]))
    _use_silu(networks.words.encoder)


def _use_silu(encoder: Any) -> None:
    """GELU(x) is nearly SiLU(1.702 x) / 1.702, and SiLU takes a third of the time."""
    if encoder.config.hidden_act != "gelu":
        return
    encoder.config.hidden_act = "silu"
    for layer in encoder.encoder.layer:
        layer.intermediate.intermediate_act_fn = nn.SiLU()
        for weight in layer.intermediate.dense.parameters():
            weight.mul_(_GELU_SLOPE)
        layer.output.dense.weight.div_(_GELU_SLOPE)


def _remove_units(cut: _Cut, moments: Tensor) -> Tensor:
    """Corrects the consumer's weights in place, and returns which of its columns stay."""
    moments.diagonal().add_(_DAMPING * moments.diagonal().mean())
    weight, inverse = cut.consumer.weight, torch.linalg.inv(moments.double()).float()
    kept = torch.arange(len(moments), device=weight.device).reshape(-1, cut.unit_width)
    for _ in range(round(len(kept) * (1 - cut.kept_share))):
        columns = weight.T[kept]
        blocks = torch.linalg.inv(inverse[kept[:, :, None], kept[:, None]])
        least = int((blocks * (columns @ columns.mT)).sum((1, 2)).argmin())
        stand_ins = blocks[least] @ inverse[kept[least]]
        weight.addmm_(weight[:, kept[least]], stand_ins, alpha=-1)
        inverse.addmm_(inverse[:, kept[least]], stand_ins, alpha=-1)
        kept = torch.cat([kept[:least], kept[least + 1 :]])
    return kept.flatten()
