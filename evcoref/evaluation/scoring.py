"""A corpus's scores, from counts kept for each document so that resampling is cheap."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from evcoref.analysis import Analysis, Clustering, Floats
from evcoref.corpus import GoldDocument
from evcoref.evaluation import metrics
from evcoref.evaluation.matching import Matching
from evcoref.evaluation.metrics import Counts, Score

_CHAIN_METRICS = (
    metrics.muc, metrics.b_cubed, metrics.ceaf_e, metrics.blanc_links, metrics.blanc_non_links,
)  # fmt: skip
_MENTION_METRICS = (
    Matching.mentions, Matching.typed_mentions, Matching.types, Matching.realis, Matching.pronouns,
)  # fmt: skip
_NAMES = [metric.__name__ for metric in (*_CHAIN_METRICS, *_MENTION_METRICS)]
RESAMPLES = 1000


@dataclass(frozen=True)
class Scores:
    """Percentages. What the corpus has no labels for scores 0: `counts(name).gold` tells."""

    by_document: Floats  # document, metric, field of Counts

    def counts(self, name: str) -> Counts:
        return Counts(*self.by_document[:, _NAMES.index(name)].sum(axis=0).tolist())

    @property
    def muc(self) -> Score:
        return Score.of(self.counts("muc"))

    @property
    def b_cubed(self) -> Score:
        return Score.of(self.counts("b_cubed"))

    @property
    def ceaf_e(self) -> Score:
        return Score.of(self.counts("ceaf_e"))

    @property
    def blanc(self) -> Score:
        return metrics.blanc(self.counts("blanc_links"), self.counts("blanc_non_links"))

    @property
    def average(self) -> float:
        return (self.muc.f1 + self.b_cubed.f1 + self.ceaf_e.f1 + self.blanc.f1) / 4

    @property
    def mentions(self) -> Score:
        return Score.of(self.counts("mentions"))

    @property
    def typed_mentions(self) -> Score:
        return Score.of(self.counts("typed_mentions"))

    @property
    def type_accuracy(self) -> float:
        """Over the mentions that both sides have."""
        return Score.of(self.counts("types")).recall

    @property
    def realis_accuracy(self) -> float:
        return Score.of(self.counts("realis")).recall

    @property
    def pronouns(self) -> Score:
        return Score.of(self.counts("pronouns"))

    def resamples(self, count: int = RESAMPLES) -> Iterator["Scores"]:
        """Bootstrap over documents. The draws are fixed, so two systems' resamples are paired."""
        documents = len(self.by_document)
        for drawn in np.random.default_rng(0).integers(documents, size=(count, documents)):
            yield Scores(self.by_document[drawn].sum(axis=0, keepdims=True))


def match_corpus(gold: Sequence[GoldDocument], analyses: Sequence[Analysis]) -> list[Matching]:
    return [Matching.of(*both) for both in zip(gold, analyses, strict=True)]


def score_matched(matchings: Sequence[Matching], clusterings: Sequence[Clustering]) -> Scores:
    """For scoring several decoders on the same analyses."""
    rows = []
    for matching, clustering in zip(matchings, clusterings, strict=True):
        overlap = matching.overlap(clustering)
        rows += [metric(overlap) for metric in _CHAIN_METRICS]
        rows += [metric(matching) for metric in _MENTION_METRICS]
    return Scores(np.array(rows, dtype=float).reshape(-1, len(_NAMES), len(Counts._fields)))


def score_corpus(
    gold: Sequence[GoldDocument], analyses: Sequence[Analysis], clusterings: Sequence[Clustering]
) -> Scores:
    return score_matched(match_corpus(gold, analyses), clusterings)
