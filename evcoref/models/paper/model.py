"""The `paper` model: Stanza, the mention ensemble, the pair classifier and the tree kernel."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from evcoref.analysis import Analysis, PairScores, Parse, PronounLink, Span, Triggers
from evcoref.models.paper.pronouns.discourse import read_discourses
from evcoref.models.paper.pronouns.svm import Link, PronounSvm
from evcoref.models.paper.sentences import read_word_weights, sentence_vectors
from evcoref.models.paper.syntax import head_words, open_class_words
from evcoref.models.paper.vectors import WordVectors

if TYPE_CHECKING:
    from evcoref.models.paper.parser import Parser
    from evcoref.models.paper.scorer import Scorer

Prepared = tuple[str, Sequence[Span] | None]
Inferred = tuple[Parse, Triggers, PairScores, list[PronounLink]]


@dataclass(frozen=True, kw_only=True)
class _Reading:
    parse: Parse
    links: Sequence[Link]
    certain: set[int]  # triggers, whatever the ensemble says
    words: list[int]  # those and the words that it decides on


class PaperModel:
    """Torch and Stanza are imported by `infer` alone."""

    def __init__(self, path: Path, *, device: str = "cpu", stanza: str | None = None) -> None:
        self._path, self._device, self._stanza = path, device, stanza

    def prepare(self, text: str, mentions: Sequence[Span] | None = None) -> Prepared:
        return text, mentions

    def infer(self, batch: Sequence[Prepared]) -> list[Inferred]:
        if not batch:
            return []
        readings = [self._read(*prepared) for prepared in batch]
        classified = self._scorer.classify([(r.parse, r.words) for r in readings])
        triggers = list(map(_detected, classified, readings))
        found = list(zip(readings, triggers, strict=True))
        pairs = self._scorer.score_pairs([(r.parse, t.words.tolist()) for r, t in found])
        return [
            (reading.parse, its_triggers, its_pairs, _pronouns(reading.links, its_triggers))
            for (reading, its_triggers), its_pairs in zip(found, pairs, strict=True)
        ]

    def finish(self, prepared: Prepared, inferred: Inferred) -> Analysis:
        parse, triggers, pairs, pronouns = inferred
        vectors = sentence_vectors(parse, self._vectors, self._word_weights)
        return Analysis(
            parse=parse, triggers=triggers, pairs=pairs, sentence_vectors=vectors, pronouns=pronouns
        )

    def _read(self, text: str, mentions: Sequence[Span] | None) -> _Reading:
        parse = self._parser.parse(text)
        links = self._svm.resolve(*read_discourses([parse], self._parser.constituents))
        if mentions is None:
            certain = {link.antecedent for link in links}
            words = certain.union(open_class_words(parse))
        else:
            words = certain = {word for word in head_words(parse, mentions) if word is not None}
        return _Reading(parse=parse, links=links, certain=certain, words=sorted(words))

    @cached_property
    def _parser(self) -> "Parser":
        from evcoref.models.paper.parser import Parser

        return Parser(self._stanza, self._device)

    @cached_property
    def _scorer(self) -> "Scorer":
        from evcoref.models.paper.scorer import Scorer

        return Scorer(self._path, self._vectors, self._device)

    @cached_property
    def _svm(self) -> PronounSvm:
        return PronounSvm.read(self._path)

    @cached_property
    def _vectors(self) -> WordVectors:
        return WordVectors(self._path)

    @cached_property
    def _word_weights(self) -> dict[str, float]:
        return read_word_weights(self._path)


def _detected(words: Triggers, reading: _Reading) -> Triggers:
    kept = (words.confidence > 0.5) | np.isin(words.words, list(reading.certain))
    return Triggers(**{name: values[kept] for name, values in vars(words).items()})


def _pronouns(links: Sequence[Link], triggers: Triggers) -> list[PronounLink]:
    """Given mentions may lack an antecedent, or hold the pronoun itself."""
    index = {word: position for position, word in enumerate(triggers.words.tolist())}
    return [
        PronounLink(
            word=link.pronoun, antecedent=index[link.antecedent], confidence=link.confidence
        )
        for link in links
        if link.antecedent in index and link.pronoun not in index
    ]
