"""The three networks of the joint model, as torch modules."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from evcoref.models.joint.chain_network import ChainNetwork
from evcoref.models.joint.feeds import Feed
from evcoref.models.joint.pronoun_network import PronounNetwork
from evcoref.models.joint.word_network import WordNetwork, state_width


class Networks(nn.Module):
    def __init__(self, encoder: Any, n_tags: int, n_relations: int) -> None:
        super().__init__()
        width = state_width(encoder.config.hidden_size)
        self.words = WordNetwork(encoder, n_tags, n_relations)
        self.pronouns = PronounNetwork(width)
        self.chains = ChainNetwork(width)

    def adopt(self, weights: Mapping[str, Tensor]) -> None:
        """Take the weights that are given, in their shapes: a narrowed encoder's are smaller."""
        for name, parameter in self.named_parameters():
            parameter.data = weights.get(name, parameter.data)

    def tensors(self, feed: Feed) -> dict[str, Tensor]:
        """A feed on this module's device, its floats in this module's precision."""
        like = self.chains.draft.weight
        tensors = {name: torch.as_tensor(array) for name, array in feed.items()}
        return {
            name: tensor.to(like.device, like.dtype if tensor.dtype == torch.float32 else None)
            for name, tensor in tensors.items()
        }
