"""Train the pronoun SVM, and score pronouns by SVMs that never saw their documents."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from evcoref.analysis import Floats, Ints
from evcoref.models.paper.pronouns.kernel import TreeIndex
from evcoref.models.paper.pronouns.svm import PronounSvm
from evcoref.models.paper.pronouns.trees import Expansion
from evcoref.training.paper.pronoun_cases import Case, training_sample

FOLDS = 10
PENALTY = 0.5
POSITIVE_WEIGHT = 3.0
# A false pronoun pollutes a chain, and a missed one only leaves it shorter.
SHIPPED_BETA = 0.5


class Learner:
    """One sample and its Gram matrix, for all the SVMs of a cross-validation."""

    def __init__(self, cases: Sequence[Case], expansion: Expansion, seed: int = 0) -> None:
        sample = training_sample(cases, seed)
        self._cases, self._expansion = cases, expansion
        self._labels = np.array([case.right[candidate] for case, candidate in sample])
        self._documents = np.array([case.document for case, _ in sample])
        self.trees = [case.tree(candidate, expansion) for case, candidate in sample]
        self._index = TreeIndex(self.trees)
        self._gram = np.array([self._index.kernel(tree) for tree in self.trees])

    def fit(self, used: np.ndarray) -> tuple[Floats, float]:
        """A weight for each tree, and the bias. `used` marks the documents to learn from."""
        rows, weights = np.flatnonzero(used[self._documents]), np.zeros(len(self.trees))
        if len(set(self._labels[rows])) < 2:
            return weights, 0.0
        svm = SVC(C=PENALTY, kernel="precomputed", class_weight={True: POSITIVE_WEIGHT})
        svm.fit(self._gram[np.ix_(rows, rows)], self._labels[rows])
        weights[rows[svm.support_]] = svm.dual_coef_[0]
        return weights, float(svm.intercept_[0])

    def held_out_scores(self, folds: Ints) -> list[Floats]:
        """For each case, its candidates' scores. `folds` has each document's fold."""
        scores: list[Floats] = [np.zeros(0)] * len(self._cases)
        for fold in set(folds):
            weights, bias = self.fit(folds != fold)
            weighted_sum = self._index.weighted_sum(weights)
            for index, case in enumerate(self._cases):
                if folds[case.document] == fold:
                    trees = (case.tree(n, self._expansion) for n in range(len(case.right)))
                    scores[index] = np.array([weighted_sum(tree) + bias for tree in trees])
        return scores


@dataclass(frozen=True)
class Answers:
    """For each case, its best candidate's score and whether that candidate is right."""

    scores: Floats
    right: np.ndarray

    @classmethod
    def of(cls, cases: Sequence[Case], scores: Sequence[Floats]) -> "Answers":
        right = [case.right[int(its.argmax())] for case, its in zip(cases, scores, strict=True)]
        return cls(np.array([its.max() for its in scores]), np.array(right, dtype=bool))

    def only(self, kept: np.ndarray) -> "Answers":
        return Answers(self.scores[kept], self.right[kept])

    def best_threshold(self, n_gold: float, beta: float = 1.0) -> float:
        """The one with the best F-beta, for links that score above it."""
        if not self.right.any():
            return np.inf
        order = np.argsort(-self.scores)
        quality = self.right[order].cumsum() / (beta**2 * n_gold + np.arange(1, len(order) + 1))
        last = self.scores[order[quality.argmax()]]
        # Halfway to the next score, so that a pronoun like the last one is linked too.
        return float(last + self.scores[self.scores < last].max(initial=last - 1)) / 2


def draw_folds(n_documents: int, seed: int) -> Ints:
    return np.random.default_rng(seed).permutation(n_documents) % FOLDS


def train_pronouns(cases: Sequence[Case], seed: int) -> PronounSvm | None:
    """Cross-validation sets the threshold and the scale. None if there is too little to learn."""
    if not any(any(case.right) for case in cases):
        return None
    n_documents = cases[-1].document + 1
    learner = Learner(cases, Expansion.SYSTEM, seed)
    answers = Answers.of(cases, learner.held_out_scores(draw_folds(n_documents, seed)))
    if len(set(answers.right)) < 2:
        return None
    platt = LogisticRegression().fit(answers.scores[:, None], answers.right)
    slope, offset = float(platt.coef_[0, 0]), float(platt.intercept_[0])
    if slope <= 0:
        return None
    threshold = answers.best_threshold(sum(case.is_event for case in cases), SHIPPED_BETA)
    weights, bias = learner.fit(np.ones(n_documents, dtype=bool))
    return PronounSvm(
        trees=[learner.trees[index] for index in np.flatnonzero(weights)],
        weights=(slope * weights[weights != 0]).round(5).tolist(),
        bias=slope * bias + offset,
        threshold=slope * threshold + offset,
    )
