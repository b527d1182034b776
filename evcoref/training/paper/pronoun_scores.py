"""Counts of right pronoun links: for an expansion, for the shipped SVM and for the baseline."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.stats import ttest_rel

from evcoref.analysis import Floats, Ints
from evcoref.evaluation.metrics import Counts, Score
from evcoref.training.paper.examples import Example
from evcoref.training.paper.pronoun_cases import Case, antecedents
from evcoref.training.paper.pronouns import Answers


@dataclass(frozen=True)
class Outcome:
    by_fold: Sequence[Counts]
    given: float  # the percentage resolved rightly when the event pronouns are given

    @property
    def score(self) -> Score:
        return Score.of(Counts(*np.sum(self.by_fold, axis=0).tolist()))

    def p_value(self, other: "Outcome") -> float:
        """A paired t-test of the folds' F."""
        ours, its = ([Score.of(counts).f1 for counts in o.by_fold] for o in (self, other))
        return 1.0 if ours == its else float(ttest_rel(ours, its).pvalue)


class Judge:
    """Every event pronoun counts, be it missed by the tagger or out of the window's reach.

    Given a `distance`, only those count whose antecedent is within so many sentences.
    """

    def __init__(
        self,
        examples: Sequence[Example],
        cases: Sequence[Case],
        folds: Ints,
        distance: float = np.inf,
    ) -> None:
        self._cases, self._distance = cases, distance
        self._folds = np.array([folds[case.document] for case in cases])
        self._gold = np.bincount(folds, [_n_within(example, distance) for example in examples])

    def cross_validated(self, scores: Sequence[Floats]) -> Outcome:
        """Each fold gets the threshold that is best on the others."""
        answers = self._answers(scores)
        thresholds = [
            answers.only(self._folds != fold).best_threshold(self._gold.sum() - n_gold)
            for fold, n_gold in enumerate(self._gold)
        ]
        return self._outcome(answers, np.array(thresholds)[self._folds])

    def above(self, scores: Sequence[Floats], threshold: float) -> Outcome:
        return self._outcome(self._answers(scores), threshold)

    def baseline(self) -> Outcome:
        """Link every pronoun to the last main verb in its window that is not its own."""
        return self.above([_last_main_verb(case) for case in self._cases], 0)

    def _answers(self, scores: Sequence[Floats]) -> Answers:
        near = [
            np.where(np.array(case.distances()) <= self._distance, its, -np.inf)
            for case, its in zip(self._cases, scores, strict=True)
        ]
        return Answers.of(self._cases, near)

    def _outcome(self, answers: Answers, thresholds: Floats | float) -> Outcome:
        linked = answers.scores > thresholds
        right, links = (
            np.bincount(self._folds, marked, len(self._gold))
            for marked in (linked & answers.right, linked)
        )
        by_fold = [Counts(*counts) for counts in zip(right, self._gold, right, links, strict=True)]
        resolved = answers.right & np.isfinite(answers.scores)
        return Outcome(by_fold, 100 * resolved.sum() / max(self._gold.sum(), 1))


def _n_within(example: Example, distance: float) -> int:
    sentences = example.parse.sentences
    return sum(
        any(abs(sentences[pronoun] - sentences[word]) <= distance for word in right)
        for pronoun, right in antecedents(example).items()
    )


def _last_main_verb(case: Case) -> Floats:
    """Scores under which the nearest root of a sentence wins."""
    relations = case.discourse.parse.relations
    is_main = [relations[candidate.head] == "root" for candidate in case.anaphor.candidates]
    return np.where(is_main, 1.0, -np.inf)
