"""The networks in turn: words, then pronouns, which may add triggers, then chains."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from evcoref.analysis import Ints, PairScores, PronounLink, Triggers
from evcoref.models.joint.backend import Backend
from evcoref.models.joint.encoding import WordFindings, encode
from evcoref.models.joint.feeds import Group, pronoun_feed
from evcoref.models.joint.linking import link
from evcoref.models.joint.words import Words
from evcoref.models.wordpieces import WordPieces

_PRONOUNS_A_CALL = 512

Antecedents = dict[int, tuple[int, float]]  # pronoun -> antecedent, confidence


@dataclass(frozen=True, kw_only=True)
class Thresholds:
    trigger: float = 0.5
    pronoun: float = 0.4


@dataclass(frozen=True)
class Findings:
    words: WordFindings  # with one row of `topics` a sentence
    triggers: Triggers
    pairs: PairScores
    pronouns: list[PronounLink]


@dataclass(frozen=True)
class Inference:
    backend: Backend
    wordpieces: WordPieces
    thresholds: Thresholds

    def __call__(self, batch: Sequence[Words]) -> list[Findings]:
        states, found = encode(self.backend, self.wordpieces, batch)
        offsets = np.cumsum([0, *map(len, batch)]).tolist()
        resolved = self._pronouns(states, batch, offsets)
        groups = [
            Group(words, offset, np.arange(len(words)) + scores.steps_to_head[:, 0], triggers)
            for words, offset, scores, triggers in zip(
                batch, offsets, found, map(self._triggers, batch, found, resolved), strict=False
            )
        ]
        linked = link(self.backend, self.wordpieces, states, groups)
        return [
            Findings(
                replace(scores, topics=scores.topics[group.words.sentence_starts]),
                Triggers(
                    words=group.triggers,
                    types=links.types,
                    realis=links.realis,
                    confidence=scores.triggers[group.triggers],
                ),
                links.pairs,
                _pronoun_links(antecedents, group.triggers),
            )
            for scores, group, links, antecedents in zip(
                found, groups, linked, resolved, strict=True
            )
        ]

    def _pronouns(
        self, states: Any, batch: Sequence[Words], offsets: list[int]
    ) -> list[Antecedents]:
        feeds = list(map(pronoun_feed, batch, offsets))
        feed = {name: np.concatenate([one[name] for one in feeds]) for name in feeds[0]}
        resolved: list[Antecedents] = [{} for _ in batch]
        for start in range(0, len(feed["pronouns"]), _PRONOUNS_A_CALL):
            call = {name: rows[start : start + _PRONOUNS_A_CALL] for name, rows in feed.items()}
            (output,) = self.backend.run("pronouns", {"states": states, **call})
            log_odds = self.backend.fetch(output)
            confidence = 1 - np.exp(log_odds[:, 0])
            for row in np.flatnonzero(confidence > self.thresholds.pronoun):
                text = np.searchsorted(offsets, call["pronouns"][row], "right") - 1
                pronoun = int(call["pronouns"][row] - offsets[text])
                antecedent = pronoun - 1 - int(log_odds[row, 1:].argmax())
                if not batch[text].is_pronoun[antecedent]:
                    resolved[text][pronoun] = antecedent, float(confidence[row])
        return resolved

    def _triggers(self, words: Words, found: WordFindings, antecedents: Antecedents) -> Ints:
        if words.given_mentions is None:
            likely = np.flatnonzero((found.triggers > self.thresholds.trigger) & ~words.is_pronoun)
            chosen = [*likely, *(word for word, _ in antecedents.values())]
        else:
            spans = filter(None, map(words.within, words.given_mentions))
            chosen = [span[found.triggers[span].argmax()] for span in spans]
        return np.unique(np.array(chosen, np.int64))


def _pronoun_links(antecedents: Antecedents, triggers: Ints) -> list[PronounLink]:
    numbers = {word: number for number, word in enumerate(triggers.tolist())}
    return [
        PronounLink(word=pronoun, antecedent=numbers[antecedent], confidence=confidence)
        for pronoun, (antecedent, confidence) in antecedents.items()
        if antecedent in numbers and pronoun not in numbers
    ]
