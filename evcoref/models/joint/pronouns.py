"""Runs the pronoun network, and joins each event pronoun to a trigger."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from evcoref.analysis import Floats, Ints, PairScores, PronounLink
from evcoref.models.joint.backend import Backend
from evcoref.models.joint.feeds import Encoded, pronoun_feed

_PRONOUNS_A_CALL = 512


@dataclass(frozen=True)
class Pronoun:
    """A word that may refer to an event, and the chance of each word before it, nearest first."""

    word: int
    odds: Floats

    @property
    def likeliest(self) -> int:
        return self.word - 1 - int(self.odds.argmax())


def score_pronouns(
    backend: Backend, states: Any, texts: Sequence[Encoded], threshold: float
) -> list[list[Pronoun]]:
    feeds = list(map(pronoun_feed, texts))
    feed = {name: np.concatenate([one[name] for one in feeds]) for name in feeds[0]}
    owners = np.repeat(np.arange(len(texts)), [len(one["pronouns"]) for one in feeds])
    found: list[list[Pronoun]] = [[] for _ in texts]
    for start in range(0, len(owners), _PRONOUNS_A_CALL):
        call = {name: rows[start : start + _PRONOUNS_A_CALL] for name, rows in feed.items()}
        (log_odds,) = backend.run("pronouns", {"states": states, **call})
        odds = np.exp(backend.fetch(log_odds)[:, 1:])
        for row in np.flatnonzero(odds.sum(1) > threshold):
            owner = owners[start + row]
            found[owner].append(
                Pronoun(int(call["pronouns"][row] - texts[owner].offset), odds[row])
            )
    return found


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
