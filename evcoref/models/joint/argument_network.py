"""Learns which words around a trigger are its arguments, and how far two triggers share them."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from evcoref.models.joint.feeds import CONTEXT_WORDS, N_TIES
from evcoref.models.joint.pair_features import Shortlist
from evcoref.models.joint.word_network import ARGUMENT_WIDTH, rows

_ROLES = 5
_KEY = 48
_VALUE = ARGUMENT_WIDTH - _KEY
POOLED_WIDTH = _ROLES * (_VALUE + 1)
N_OVERLAPS = _ROLES**2 + (_ROLES + 1) ** 2


class ArgumentNetwork(nn.Module):
    def __init__(self, trigger_width: int) -> None:
        super().__init__()
        self.queries = nn.Linear(trigger_width, _ROLES * _KEY)
        self.ties = nn.Embedding(N_TIES, _ROLES)
        self.offsets = nn.Embedding(2 * CONTEXT_WORDS + 1, _ROLES)
        nn.init.normal_(self.offsets.weight, std=0.1)

    def forward(
        self, states: Tensor, triggers: Tensor, feed: dict[str, Tensor]
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Each trigger's arguments as one vector, then role by role as stems and as meanings."""
        context = rows(states, feed["context"])[..., -ARGUMENT_WIDTH:].to(triggers.dtype)
        keys, values = context.split([_KEY, _VALUE], -1)
        queries = self.queries(triggers).unflatten(-1, (_ROLES, _KEY))
        offsets = feed["context"] - feed["triggers"][..., None] + CONTEXT_WORDS
        prior = (self.ties(feed["ties"]) + self.offsets(offsets)).transpose(2, 3)
        present = (feed["ties"] > 0).to(keys.dtype)[:, :, None]
        gates = (queries @ keys.transpose(2, 3) / _KEY**0.5 + prior - 1).sigmoid() * present

        mass = gates.sum(-1, keepdim=True)
        pooled = gates @ values / (mass + 0.5)
        weights = torch.cat([gates / (mass + 1).sqrt(), present], 2)
        bags = feed["vocabulary"].to(weights.dtype).expand(*weights.shape[:3], -1)
        stems = feed["context_stems"][:, :, None].expand_as(weights)
        bags = bags.scatter_add(-1, stems, weights * (stems > 0)).clamp(max=1)
        meanings = functional.normalize(pooled, dim=-1, eps=1e-3)
        return torch.cat([pooled, mass.log1p()], -1).flatten(2), bags, meanings

    @staticmethod
    def overlaps(bags: Tensor, meanings: Tensor, shortlist: Shortlist) -> list[Tensor]:
        """For each pair, each role of the one against each role of the other."""
        return [(_products(bags, shortlist) + 1).sqrt() - 1, _products(meanings, shortlist)]


def _products(roles: Tensor, shortlist: Shortlist) -> Tensor:
    products = shortlist.earlier(roles).flatten(2, 3) @ roles.transpose(2, 3)
    return products.reshape(*shortlist.antecedents.shape, -1)
