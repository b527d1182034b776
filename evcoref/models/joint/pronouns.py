"""Runs the pronoun network, and joins each event pronoun to a trigger."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from evcoref.analysis import Floats, Ints, PairScores, PronounLink
from evcoref.models.joint.backend import Backend
from evcoref.models.joint.encoding import calls
from evcoref.models.joint.feeds import PRONOUN_REACH, Encoded, Feed, pronoun_feed

_PRONOUNS_A_PART = 512


@dataclass(frozen=True)
class Pronoun:
    """A word that may refer to an event, and the chance of each word before it, nearest first."""

    word: int
    odds: Floats

    @property
    def likeliest(self) -> int:
        return self.word - 1 - int(self.odds.argmax())


@dataclass(frozen=True)
class _Part:
    """Some pronouns of one text."""

    owner: int
    feed: Feed

    def __len__(self) -> int:
        return len(self.feed["pronouns"])


def score_pronouns(
    backend: Backend, states: Any, texts: Sequence[Encoded], threshold: float
) -> list[list[Pronoun]]:
    found: list[list[Pronoun]] = [[] for _ in texts]
    parts = [part for owner, text in enumerate(texts) for part in _parts(owner, text)]
    for call in calls(parts, len, backend.pairs_a_call // PRONOUN_REACH):
        feed = {name: np.concatenate([part.feed[name] for part in call]) for name in call[0].feed}
        (log_odds,) = backend.run("pronouns", {"states": states, **feed})
        odds = np.exp(backend.fetch(log_odds)[:, 1:])
        owners = [part.owner for part in call for _ in range(len(part))]
        for row in np.flatnonzero(odds.sum(1) > threshold):
            word = int(feed["pronouns"][row] - texts[owners[row]].offset)
            found[owners[row]].append(Pronoun(word, odds[row]))
    return found


def _parts(owner: int, text: Encoded) -> Iterator[_Part]:
    feed = pronoun_feed(text)
    for start in range(0, len(feed["pronouns"]), _PRONOUNS_A_PART):
        part = slice(start, start + _PRONOUNS_A_PART)
        yield _Part(owner, {name: rows[part] for name, rows in feed.items()})


def link_pronouns(
    pronouns: Sequence[Pronoun], triggers: Ints, pairs: PairScores, threshold: float
) -> Iterator[PronounLink]:
    """Candidates that corefer pool their chances, since any of them names the right event."""
    for pronoun in pronouns:
        start, end = triggers.searchsorted([pronoun.word - len(pronoun.odds), pronoun.word])
        if start == end or pronoun.word in triggers[end : end + 1]:
            continue
        own = pronoun.odds[pronoun.word - 1 - triggers[start:end]]
        near = np.arange(*pairs.second.searchsorted([start, end]))
        near = near[(pairs.first[near] >= start) & (pairs.logits[near] > 0)]
        together = np.eye(end - start)
        together[pairs.first[near] - start, pairs.second[near] - start] = 1
        pooled = np.maximum(together, together.T) @ own
        best = np.lexsort((own, pooled.round(4)))[-1]
        if pooled[best] > threshold:
            confidence = min(float(pooled[best]), 1.0)
            yield PronounLink(
                word=pronoun.word, antecedent=int(start + best), confidence=confidence
            )
