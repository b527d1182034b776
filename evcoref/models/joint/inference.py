"""The networks in turn: words, then pronouns, which may add triggers, then chains."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from evcoref.analysis import Ints, PairScores, PronounLink, Triggers
from evcoref.models.joint.backend import Backend
from evcoref.models.joint.encoding import WordFindings, encode
from evcoref.models.joint.feeds import Encoded, Group
from evcoref.models.joint.linking import Links, link
from evcoref.models.joint.pronouns import Pronoun, link_pronouns, score_pronouns
from evcoref.models.joint.words import Words
from evcoref.models.wordpieces import WordPieces


@dataclass(frozen=True, kw_only=True)
class Thresholds:
    trigger: float = 0.5
    pronoun: float = 0.3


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
        texts = [
            Encoded(words, offset, np.arange(len(words)) + one.steps_to_head[:, 0], one.triggers)
            for words, offset, one in zip(batch, offsets, found, strict=False)
        ]
        pronouns = score_pronouns(self.backend, states, texts, self.thresholds.pronoun)
        groups = list(map(Group, texts, map(self._triggers, texts, pronouns)))
        links = link(self.backend, self.wordpieces, states, groups)
        return list(map(self._findings, found, groups, links, pronouns))

    def _triggers(self, text: Encoded, pronouns: Sequence[Pronoun]) -> Ints:
        words, odds = text.words, text.trigger_odds
        if words.given_mentions is not None:
            spans = filter(None, map(words.within, words.given_mentions))
            return np.unique(np.array([span[odds[span].argmax()] for span in spans], np.int64))
        chosen = odds > self.thresholds.trigger
        chosen[[one.likeliest for one in pronouns if one.odds.max() > self.thresholds.pronoun]] = (
            True
        )
        return np.flatnonzero(chosen & ~words.is_pronoun)

    def _findings(
        self, found: WordFindings, group: Group, links: Links, pronouns: Sequence[Pronoun]
    ) -> Findings:
        words = group.triggers
        return Findings(
            replace(found, topics=found.topics[group.text.words.sentence_starts]),
            Triggers(
                words=words,
                types=links.types,
                realis=links.realis,
                confidence=found.triggers[words],
            ),
            links.pairs,
            list(link_pronouns(pronouns, words, links.pairs, self.thresholds.pronoun)),
        )
