"""Chooses the word that a pronoun refers to, or no event at all."""

import torch
from torch import Tensor, nn

from evcoref.models.joint.feeds import N_CUES, PRONOUN_REACH
from evcoref.models.joint.word_network import rows

_WIDTH = 128
_NEAR = 6


class PronounNetwork(nn.Module):
    def __init__(self, state_width: int) -> None:
        super().__init__()
        self.dropout = nn.Dropout(0.25)
        self.pronoun = nn.Linear(state_width, 2 * _WIDTH)
        self.candidate = nn.Linear(state_width, _WIDTH)
        self.sentence_distance = nn.Embedding(6, _WIDTH)
        self.word_distance = nn.Embedding(PRONOUN_REACH, _WIDTH)
        self.cues = nn.Linear(N_CUES, _WIDTH + 1, bias=False)
        self.pair = nn.Sequential(nn.Linear(2 * _WIDTH, _WIDTH), nn.GELU())
        self.link = nn.Linear(_WIDTH, 1)
        self.no_event = nn.Sequential(nn.GELU(), nn.Linear(2 * _WIDTH, 1))
        for embedding in (self.sentence_distance, self.word_distance):
            nn.init.normal_(embedding.weight, std=0.1)

    def forward(
        self,
        states: Tensor,
        pronouns: Tensor,
        candidates: Tensor,
        sentence_distance: Tensor,
        cues: Tensor,
    ) -> tuple[Tensor]:
        """Log-probabilities: of no event, then of each candidate, the nearest first."""
        dtype = self.link.weight.dtype
        own = self.pronoun(self.dropout(rows(states, pronouns).to(dtype)))
        added, multiplied = own[:, None].split(_WIDTH, -1)
        candidate = self.candidate(self.dropout(rows(states, candidates).to(dtype)))
        steps = torch.arange(PRONOUN_REACH, device=states.device)
        distance = self.word_distance(torch.minimum(steps, _NEAR + steps // _NEAR))
        cued, prior = self.cues(cues * 3).split([_WIDTH, 1], -1)
        placed = candidate + cued + distance + self.sentence_distance(sentence_distance + 1)
        pair = self.pair(torch.cat([placed + added, placed * multiplied], -1))
        links = (self.link(pair) + prior)[..., 0].masked_fill(sentence_distance < 0, -1e4)
        return (torch.cat([self.no_event(own) + 6, links], -1).float().log_softmax(-1),)
