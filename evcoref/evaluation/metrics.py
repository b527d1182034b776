"""MUC, B³, CEAF-e and BLANC, as the CoNLL reference scorer (Pradhan et al. 2014) defines them.

A metric gives counts, not ratios: a corpus's score comes from the sum of its documents' counts.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from evcoref.analysis import Ints


class Counts(NamedTuple):
    recalled: float
    gold: float
    correct: float
    predicted: float


@dataclass(frozen=True)
class Score:
    """Percentages."""

    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, counts: Counts) -> "Score":
        precision = 100 * counts.correct / counts.predicted if counts.predicted else 0.0
        recall = 100 * counts.recalled / counts.gold if counts.gold else 0.0
        f1 = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
        return cls(precision, recall, f1)


@dataclass(frozen=True)
class Overlap:
    """How many mentions each gold chain (a row) shares with each predicted chain (a column)."""

    shared: Ints
    gold_sizes: Ints
    predicted_sizes: Ints

    @classmethod
    def of(cls, gold: Mapping[Hashable, int], predicted: Mapping[Hashable, int]) -> "Overlap":
        """Each side maps its mentions to chain numbers."""
        rows, gold_sizes = _renumber(gold)
        columns, predicted_sizes = _renumber(predicted)
        shared = np.zeros((len(gold_sizes), len(predicted_sizes)), dtype=np.int64)
        for mention in rows.keys() & columns.keys():
            shared[rows[mention], columns[mention]] += 1
        return cls(shared, gold_sizes, predicted_sizes)


def _renumber(chains: Mapping[Hashable, int]) -> tuple[dict[Hashable, int], Ints]:
    _, numbers, sizes = np.unique(list(chains.values()), return_inverse=True, return_counts=True)
    return dict(zip(chains, numbers.tolist(), strict=True)), sizes


def muc(overlap: Overlap) -> Counts:
    """Vilain et al. 1995: the links that a chain needs, one fewer than its mentions."""
    links = float(overlap.shared.sum() - np.count_nonzero(overlap.shared))
    gold, predicted = (overlap.gold_sizes - 1).sum(), (overlap.predicted_sizes - 1).sum()
    return Counts(links, float(gold), links, float(predicted))


def b_cubed(overlap: Overlap) -> Counts:
    """Bagga & Baldwin 1998: for each mention, the share of its chain that the other side has."""
    squares = overlap.shared**2
    return Counts(
        float((squares.sum(axis=1) / overlap.gold_sizes).sum()),
        float(overlap.gold_sizes.sum()),
        float((squares.sum(axis=0) / overlap.predicted_sizes).sum()),
        float(overlap.predicted_sizes.sum()),
    )


def ceaf_e(overlap: Overlap) -> Counts:
    """Luo 2005: the best one-to-one pairing of chains, by their Dice similarity."""
    dice = 2 * overlap.shared / np.add.outer(overlap.gold_sizes, overlap.predicted_sizes)
    best = float(dice[linear_sum_assignment(dice, maximize=True)].sum())
    return Counts(best, len(overlap.gold_sizes), best, len(overlap.predicted_sizes))


def blanc_links(overlap: Overlap) -> Counts:
    """The pairs of mentions in one chain."""
    both = _pairs(overlap.shared)
    return Counts(both, _pairs(overlap.gold_sizes), both, _pairs(overlap.predicted_sizes))


def blanc_non_links(overlap: Overlap) -> Counts:
    """The pairs of mentions in different chains."""
    shared = overlap.shared
    linked_in_either = _pairs(shared.sum(axis=0)) + _pairs(shared.sum(axis=1)) - _pairs(shared)
    both = _pairs(shared.sum()) - linked_in_either
    gold, predicted = (
        _pairs(sizes.sum()) - _pairs(sizes)
        for sizes in (overlap.gold_sizes, overlap.predicted_sizes)
    )
    return Counts(both, gold, both, predicted)


def blanc(links: Counts, non_links: Counts) -> Score:
    """Luo et al. 2014: the mean over those kinds of pair that the gold side has."""
    scores = [Score.of(counts) for counts in (links, non_links) if counts.gold]
    kinds = max(len(scores), 1)
    return Score(
        sum(score.precision for score in scores) / kinds,
        sum(score.recall for score in scores) / kinds,
        sum(score.f1 for score in scores) / kinds,
    )


def _pairs(sizes: Ints | np.integer) -> float:
    return float(np.sum(sizes * (sizes - 1)) / 2)
