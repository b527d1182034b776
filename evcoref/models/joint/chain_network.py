"""Looks at a text's triggers together: their types, their realis and which of them corefer."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from evcoref.analysis import EVENT_TYPES, REALIS
from evcoref.models.joint import pair_features
from evcoref.models.joint.argument_network import N_OVERLAPS, POOLED_WIDTH, ArgumentNetwork
from evcoref.models.joint.feeds import SHORTLIST
from evcoref.models.joint.pair_features import BUCKETS, N_LIKENESSES, N_RIVALRIES, Shortlist
from evcoref.models.joint.word_network import rows

N_CONVENTIONS = 3
_MENTION = 256
_PRODUCT = 160
_PAIR = 160
_CHAIN = 64
_HEADS = 4


class ChainScores(NamedTuple):
    """Links are log-odds, texts x triggers x earlier triggers."""

    types: Tensor
    realis: Tensor
    links: Tensor
    draft_links: Tensor
    coarse_links: Tensor


class ChainNetwork(nn.Module):
    """Scores all pairs cheaply, the likeliest with care, then those again knowing the others."""

    def __init__(self, state_width: int) -> None:
        super().__init__()
        self.dropout = nn.Dropout(0.1875)
        self.trigger = nn.Linear(state_width, _MENTION)
        self.arguments = ArgumentNetwork(_MENTION)
        self.pooled = nn.Linear(POOLED_WIDTH, _MENTION)
        self.position = nn.Embedding(BUCKETS, _MENTION)
        self.norm = nn.LayerNorm(_MENTION)
        self.attention = nn.Linear(_MENTION, 3 * _HEADS * 32)
        self.attended = nn.Linear(_HEADS * 32, _MENTION)
        self.kinds = nn.Sequential(
            nn.Linear(_MENTION, 128), nn.GELU(), nn.Linear(128, len(EVENT_TYPES) + len(REALIS))
        )
        self.coarse = CoarseScorer()
        self.sides = nn.Linear(_MENTION, 2 * _PAIR + _PRODUCT + _CHAIN)
        self.product = nn.Linear(_PRODUCT, _PAIR)
        self.likeness = nn.Linear(N_OVERLAPS + N_LIKENESSES + 3 * BUCKETS, _PAIR)
        self.convention = nn.Embedding(N_CONVENTIONS, _PAIR)
        self.draft = nn.Linear(_PAIR, 1)
        self.carried = nn.Linear(_PAIR, 128)
        self.rivalry = nn.Linear(N_RIVALRIES + _CHAIN, 128)
        self.revision = nn.Linear(128, 1)
        for embedding in (self.position, self.convention):
            nn.init.normal_(embedding.weight, std=0.2)

    def forward(self, states: Tensor, convention: int = 0, **feed: Tensor) -> ChainScores:
        """`convention` lets corpora that draw chains differently be learnt from. 0 is ours."""
        mentions, (bags, meanings) = self._mentions(states, feed)
        types, realis = self.kinds(self.dropout(mentions)).split(
            [len(EVENT_TYPES), len(REALIS)], -1
        )
        likeness = pair_features.likeness(feed)
        coarse = self.coarse(self.dropout(mentions), likeness, bags)
        shortlist = Shortlist(coarse.float().topk(SHORTLIST).indices)
        earlier, later, product, chain = self.sides(self.dropout(mentions)).split(
            [_PAIR, _PAIR, _PRODUCT, _CHAIN], -1
        )
        features = [
            *self.arguments.overlaps(bags, meanings, shortlist),
            shortlist.cells(likeness),
            *pair_features.distances(feed, shortlist),
        ]
        pairs = functional.gelu(
            shortlist.earlier(earlier)
            + (later + self.convention.weight[convention])[:, :, None]
            + self.product(shortlist.earlier(product) * product[:, :, None])
            + self.likeness(torch.cat(features, -1) * 3)
        )
        pairs = self.dropout(pairs)
        draft = self.draft(pairs)[..., 0] - 4
        draft_links = coarse.scatter(-1, shortlist.antecedents, draft)
        rivalry = pair_features.rivalry(draft_links, likeness, chain, feed["real"], shortlist)
        revision = self.revision(functional.gelu(self.carried(pairs) + self.rivalry(rivalry)))
        links = coarse.scatter(-1, shortlist.antecedents, draft + revision[..., 0])
        return ChainScores(*(x.float() for x in (types, realis, links, draft_links, coarse)))

    def _mentions(self, states: Tensor, feed: dict[str, Tensor]) -> tuple[Tensor, list[Tensor]]:
        own = self.trigger(self.dropout(rows(states, feed["triggers"]).to(self.draft.weight.dtype)))
        pooled, *roles = self.arguments(states, own, feed)
        position = self.position(pair_features.bucket(feed["sentences"]))
        mentions = self.norm(own + self.pooled(self.dropout(pooled)) + position)
        heads = self.attention(mentions).unflatten(-1, (3 * _HEADS, 32)).transpose(1, 2)
        query, key, value = heads.split(_HEADS, 1)
        absent = (feed["real"][:, None, None] - 1) * 1e4
        weights = (query @ key.transpose(2, 3) / 32**0.5 + absent).softmax(-1)
        return mentions + self.attended((weights @ value).transpose(1, 2).flatten(2)), roles


class CoarseScorer(nn.Module):
    """A bilinear score, plus likenesses that each trigger weighs in its own way."""

    def __init__(self) -> None:
        super().__init__()
        self.sides = nn.Linear(_MENTION, 2 * _CHAIN + N_LIKENESSES + 2)
        self.usual = nn.Parameter(torch.tensor([2.0, 1.0, -1.0, 3.0, -1.0, 1.0, -0.5]))

    def forward(self, mentions: Tensor, likeness: Tensor, bags: Tensor) -> Tensor:
        query, key, own = self.sides(mentions).split([_CHAIN, _CHAIN, N_LIKENESSES + 2], -1)
        places = torch.arange(mentions.shape[1], device=mentions.device)
        gap = (places[:, None] - places).to(mentions.dtype).expand_as(likeness[..., 0])
        context = bags[:, :, :-1].mean(2) * 2
        more = [(context @ context.transpose(1, 2)).log1p(), gap.clamp(min=1).log()]
        features = torch.cat([likeness, torch.stack(more, -1)], -1)
        weighed = (features @ (self.usual + own / 4)[..., None])[..., 0]
        return (query @ key.transpose(1, 2) / 8 + weighed - 4).masked_fill(gap < 1, -1e4)
