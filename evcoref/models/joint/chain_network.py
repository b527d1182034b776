"""Looks at a text's triggers together: their types, their realis and which of them corefer."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from evcoref.analysis import EVENT_TYPES, REALIS
from evcoref.models.joint.argument_network import (
    N_OVERLAPS,
    POOLED_WIDTH,
    ArgumentNetwork,
    of_pairs,
)
from evcoref.models.joint.word_network import rows

N_CONVENTIONS = 3
_MENTION = 256
_PRODUCT = 160
_PAIR = 160
_CHAIN = 64
_HEADS = 4
_BUCKETS = 12
_N_LIKENESSES = 5
_N_RIVALRIES = 16


class ChainScores(NamedTuple):
    types: Tensor
    realis: Tensor
    links: Tensor
    draft_links: Tensor


class ChainNetwork(nn.Module):
    """Scores each pair once alone, then again knowing the other pairs' scores."""

    def __init__(self, state_width: int) -> None:
        super().__init__()
        self.dropout = nn.Dropout(0.1875)
        self.trigger = nn.Linear(state_width, _MENTION)
        self.arguments = ArgumentNetwork(_MENTION)
        self.pooled = nn.Linear(POOLED_WIDTH, _MENTION)
        self.position = nn.Embedding(_BUCKETS, _MENTION)
        self.norm = nn.LayerNorm(_MENTION)
        self.attention = nn.Linear(_MENTION, 3 * _HEADS * 32)
        self.attended = nn.Linear(_HEADS * 32, _MENTION)
        self.kinds = nn.Sequential(
            nn.Linear(_MENTION, 128), nn.GELU(), nn.Linear(128, len(EVENT_TYPES) + len(REALIS))
        )
        self.sides = nn.Linear(_MENTION, 2 * _PAIR + _PRODUCT + _CHAIN)
        self.product = nn.Linear(_PRODUCT, _PAIR)
        self.likeness = nn.Linear(N_OVERLAPS + _N_LIKENESSES + 3 * _BUCKETS, _PAIR)
        self.convention = nn.Embedding(N_CONVENTIONS, _PAIR)
        self.draft = nn.Linear(_PAIR, 1)
        self.carried = nn.Linear(_PAIR, 128)
        self.rivalry = nn.Linear(_N_RIVALRIES + _CHAIN, 128)
        self.revision = nn.Linear(128, 1)
        for embedding in (self.position, self.convention):
            nn.init.normal_(embedding.weight, std=0.2)

    def forward(self, states: Tensor, convention: int = 0, **feed: Tensor) -> ChainScores:
        """`convention` lets corpora that draw chains differently be learnt from. 0 is ours."""
        first, second = feed["first"], feed["second"]
        mentions, overlaps = self._mentions(states, feed)
        types, realis = self.kinds(self.dropout(mentions)).split(
            [len(EVENT_TYPES), len(REALIS)], -1
        )
        earlier, later, product, chain = self.sides(self.dropout(mentions)).split(
            [_PAIR, _PAIR, _PRODUCT, _CHAIN], -1
        )
        likeness = _likeness(feed)
        features = [*overlaps, of_pairs(likeness, feed), *_distances(feed)]
        pairs = functional.gelu(
            (earlier + self.convention.weight[convention]).index_select(1, first)
            + later.index_select(1, second)
            + self.product(product.index_select(1, first) * product.index_select(1, second))
            + self.likeness(torch.cat(features, -1) * 3)
        )
        pairs = self.dropout(pairs)
        draft = self.draft(pairs)[..., 0] - 4
        rivalry = _rivalry(draft, likeness, chain, feed)
        revised = functional.gelu(self.carried(pairs) + self.rivalry(rivalry))
        links = draft + self.revision(revised)[..., 0]
        return ChainScores(types.float(), realis.float(), links.float(), draft.float())

    def _mentions(self, states: Tensor, feed: dict[str, Tensor]) -> tuple[Tensor, list[Tensor]]:
        own = self.trigger(self.dropout(rows(states, feed["triggers"]).to(self.draft.weight.dtype)))
        pooled, overlaps = self.arguments(states, own, feed)
        position = self.position(_bucket(feed["sentences"]))
        mentions = self.norm(own + self.pooled(self.dropout(pooled)) + position)
        heads = self.attention(mentions).unflatten(-1, (3 * _HEADS, 32)).transpose(1, 2)
        query, key, value = heads.split(_HEADS, 1)
        absent = (feed["real"][:, None, None] - 1) * 1e4
        weights = (query @ key.transpose(2, 3) / 32**0.5 + absent).softmax(-1)
        return mentions + self.attended((weights @ value).transpose(1, 2).flatten(2)), overlaps


def _distances(feed: dict[str, Tensor]) -> list[Tensor]:
    """One-hot: in triggers, in sentences and in words."""
    first, second = feed["first"], feed["second"]
    sentences, words = (
        feed[name].index_select(1, second) - feed[name].index_select(1, first)
        for name in ("sentences", "triggers")
    )
    one_hot = feed["real"].new_ones(_BUCKETS, _BUCKETS).tril().triu()
    counts = (second - first).expand_as(words), sentences, words // 2
    return [rows(one_hot, _bucket(count)) for count in counts]


def _bucket(count: Tensor) -> Tensor:
    """0, 1, 2, 3, then ever wider ranges."""
    return (2.2 * (count.clamp(min=0).float() + 1).log() + 0.01).long().clamp(max=_BUCKETS - 1)


def _likeness(feed: dict[str, Tensor]) -> Tensor:
    """Same stem, same prefix, same sentence, the words' cosine, and the stem's recurrence."""
    stem, prefix, sentence = (
        (feed[name][:, :, None] == feed[name][:, None]).to(feed["real"].dtype)
        * feed["real"][:, None]
        for name in ("stems", "prefixes", "sentences")
    )
    vectors = functional.normalize(feed["vectors"], dim=-1, eps=1e-4)
    between = (stem.cumsum(-1) - stem.tril().sum(-1, keepdim=True) - stem).clamp(0, 3) / 3
    return torch.stack([stem, prefix, sentence, vectors @ vectors.transpose(1, 2), between], -1)


def _rivalry(draft: Tensor, likeness: Tensor, chain: Tensor, feed: dict[str, Tensor]) -> Tensor:
    """What the draft says of a pair's neighbours: rival links, shared partners, likely chains."""
    real, pair_at = feed["real"], feed["pair_at"]
    itself = torch.ones_like(draft[:1, :1]).expand_as(pair_at).tril().triu()
    link = draft.sigmoid().index_select(1, pair_at.flatten()).reshape_as(likeness[..., 0])
    link = link * (1 - itself) * real[:, None] * real[:, :, None]
    members = (link + itself) / (link.sum(-1, keepdim=True) + 1)
    stem, _, sentence, cosine, _ = likeness.unbind(-1)
    best_earlier, best_later = (
        link.tril().amax(-1, keepdim=True),
        link.triu().amax(-1, keepdim=True),
    )
    one_sided = [best_earlier, best_later, link.sum(-1, keepdim=True).log1p()]
    one_sided += [members @ stem, members @ cosine, link @ sentence - link]
    both_ways = [side.expand_as(link) for side in one_sided]
    both_ways += [side.transpose(1, 2) for side in both_ways]
    cross_chain = (sentence @ link @ sentence - link).clamp(min=0).log1p()
    shared = [link, (link @ link).log1p(), members @ link @ members.transpose(1, 2), cross_chain]
    chains = members @ chain
    agreement = chains.index_select(1, feed["first"]) * chains.index_select(1, feed["second"])
    return torch.cat([of_pairs(torch.stack(both_ways + shared, -1), feed) * 3, agreement], -1)
