"""Kong & Zhou's tables 3-5, by 10-fold cross-validation over documents, as Markdown."""

from collections.abc import Iterator, Sequence

import numpy as np

from evcoref.errors import EvcorefError
from evcoref.models.paper.pronouns.svm import PronounSvm
from evcoref.models.paper.pronouns.tagging import is_pronoun, is_tagged_pronoun
from evcoref.models.paper.pronouns.trees import Expansion
from evcoref.training.paper.examples import Example
from evcoref.training.paper.pronoun_cases import Case, antecedents
from evcoref.training.paper.pronoun_scores import Judge, Outcome
from evcoref.training.paper.pronouns import FOLDS, Learner, draw_folds

TABLE_3 = {"Full": Expansion.FULL, "Simple": Expansion.SIMPLE, "Min": Expansion.MIN}
TABLE_4 = {
    "Min": Expansion.MIN,
    "+EAP": Expansion.EAP,
    "+EAC": Expansion.EAC,
    "+EPC": Expansion.EPC,
    "+EAC+EPC": Expansion.EAC | Expansion.EPC,
    "+EAP+EAC+EPC": Expansion.SYSTEM,
}
BASELINE = "Last main verb"
_COLUMNS = ("P", "R", "F", "Given")


def cross_validation_tables(
    examples: Sequence[Example], cases: Sequence[Case], seed: int = 0
) -> Iterator[str]:
    if len(examples) < FOLDS or not any(any(case.right) for case in cases):
        raise EvcorefError(f"give at least {FOLDS} documents, with event pronouns labelled")
    yield _losses(examples, cases)
    folds = draw_folds(len(examples), seed)
    expansions = dict.fromkeys((TABLE_3 | TABLE_4).values())
    scores = {e: Learner(cases, e, seed).held_out_scores(folds) for e in expansions}
    judge = Judge(examples, cases, folds)
    outcomes = {expansion: judge.cross_validated(its) for expansion, its in scores.items()}
    against = outcomes[Expansion.MIN], judge.baseline()
    for title, table in (("Table 3", TABLE_3), ("Table 4", TABLE_4)):
        rows = [_row(name, outcomes[expansion], *against) for name, expansion in table.items()]
        rows.append([*_row(BASELINE, against[1], against[0]), ""])
        yield _table([title, *_COLUMNS, "p, against Min", "p, against baseline"], rows)
    rows = []
    for distance in range(3):
        judge = Judge(examples, cases, folds, distance)
        system, baseline = judge.cross_validated(scores[Expansion.SYSTEM]), judge.baseline()
        rows.append(
            [*_row(f"distance <= {distance}", system, baseline), f"{baseline.score.f1:.1f}"]
        )
    yield _table(["Table 5", *_COLUMNS, "p, against baseline", "Baseline's F"], rows)


def held_out_table(
    name: str, examples: Sequence[Example], cases: Sequence[Case], svm: PronounSvm
) -> str:
    """A trained SVM beside the baseline."""
    judge = Judge(examples, cases, np.zeros(len(examples), dtype=int))
    scores = [svm.scores(case.discourse, case.anaphor) for case in cases]
    rows = [
        _row("Tree kernel", judge.above(scores, svm.threshold)),
        _row(BASELINE, judge.baseline()),
    ]
    return _table([name, *_COLUMNS], rows)


def _losses(examples: Sequence[Example], cases: Sequence[Case]) -> str:
    gold = [(example.parse, word) for example in examples for word in antecedents(example)]
    counts = {
        "labelled": len(gold),
        "that the tagger takes for pronouns": sum(is_tagged_pronoun(*word) for word in gold),
        "with the tags mended": sum(is_pronoun(*word) for word in gold),
        "with their antecedent among the candidates": sum(any(case.right) for case in cases),
    }
    return _table(["Event pronouns", "Number"], [[name, str(n)] for name, n in counts.items()])


def _row(name: str, outcome: Outcome, *against: Outcome) -> list[str]:
    score = outcome.score
    figures = (score.precision, score.recall, score.f1, outcome.given)
    p_values = ("" if other is outcome else f"{outcome.p_value(other):.3f}" for other in against)
    return [name, *(f"{figure:.1f}" for figure in figures), *p_values]


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)
