"""Runs the chain network over the triggers of some texts, however many they have."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from evcoref.analysis import Floats, Ints, PairScores
from evcoref.models.joint.backend import Backend
from evcoref.models.joint.encoding import calls
from evcoref.models.joint.feeds import Group, chain_feed
from evcoref.models.pairs import ALL_PAIRS_UP_TO, candidate_pairs
from evcoref.models.wordpieces import WordPieces


@dataclass(frozen=True)
class Links:
    types: Ints
    realis: Ints
    pairs: PairScores


@dataclass(frozen=True)
class _Part:
    """A run of a text's triggers, read together with all their candidate antecedents."""

    links: Links
    own: slice
    members: Ints
    group: Group


def link(
    backend: Backend, wordpieces: WordPieces, states: Any, groups: Sequence[Group]
) -> list[Links]:
    found = [_blank_links(group) for group in groups]
    parts = [part for both in zip(groups, found, strict=True) for part in _parts(*both)]
    parts.sort(key=lambda part: len(part.members))
    for call in calls(parts, lambda part: len(part.members) ** 2, backend.pairs_a_call):
        feed = chain_feed([part.group for part in call], wordpieces)
        outputs = backend.run("chains", {"states": states, **feed})[:3]
        for part, *scores in zip(call, *map(backend.fetch, outputs), strict=True):
            _fill(part, *scores)
    return found


def _blank_links(group: Group) -> Links:
    first, second = candidate_pairs(group.text.words.stems[group.triggers].tolist())
    pairs = PairScores(first=first, second=second, logits=np.zeros(len(first), np.float32))
    types, realis = np.zeros((2, len(group.triggers)), np.int64)
    return Links(types, realis, pairs)


def _parts(group: Group, links: Links) -> Iterator[_Part]:
    def part(start: int, end: int, members: Any) -> _Part:
        chosen = np.array(sorted(members))
        return _Part(
            links, slice(start, end), chosen, replace(group, triggers=group.triggers[chosen])
        )

    count = len(group.triggers)
    start = min(count, ALL_PAIRS_UP_TO)
    if count:
        yield part(0, start, range(start))
    members: set[int] = set()
    for trigger in range(start, count):
        pairs = slice(*links.pairs.second.searchsorted([trigger, trigger + 1]))
        needed = {trigger, *links.pairs.first[pairs].tolist()}
        if len(members | needed) > ALL_PAIRS_UP_TO:
            yield part(start, trigger, members)
            start, members = trigger, set()
        members |= needed
    if members:
        yield part(start, count, members)


def _pooled(types: Floats, logits: Floats, count: int) -> Floats:
    """Mentions of one event have one type, so each trigger hears those that it is linked to."""
    odds = np.exp(types[:count] - types[:count].max(-1, keepdims=True))
    odds /= odds.sum(-1, keepdims=True)
    links = np.tril(1 + np.tanh(logits[:count, :count] / 2), -1) / 2
    return odds + (links + links.T) @ odds


def _fill(part: _Part, types: Any, realis: Any, logits: Any) -> None:
    pairs, own = part.links.pairs, part.own
    rows = part.members.searchsorted(np.arange(own.start, own.stop))
    part.links.types[own] = _pooled(types, logits, len(part.members))[rows].argmax(-1)
    part.links.realis[own] = realis[rows].argmax(-1)
    span = slice(*pairs.second.searchsorted([own.start, own.stop]))
    first, second = (part.members.searchsorted(side[span]) for side in (pairs.first, pairs.second))
    pairs.logits[span] = logits[second, first]
