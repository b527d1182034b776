"""One corpus's scores, for people and as JSON."""

from dataclasses import asdict
from typing import Any

from evcoref.evaluation.metrics import Score
from evcoref.evaluation.scoring import Scores

_LABELS = {
    "mentions": "Mentions",
    "typed_mentions": "  with type",
    "muc": "MUC",
    "same_lemma_muc": "  same-lemma baseline",
    "b_cubed": "B3",
    "ceaf_e": "CEAF-e",
    "blanc": "BLANC",
    "average": "AVG",
    "pronouns": "Event pronouns",
    "type_accuracy": "Type accuracy",
    "realis_accuracy": "Realis accuracy",
}


def summarise(scores: Scores, same_lemma: Scores) -> dict[str, Any]:
    """Only what the corpus has labels for."""
    found: dict[str, Score | float] = {}
    if scores.counts("mentions").gold:
        chain_names = "mentions", "muc", "b_cubed", "ceaf_e", "blanc", "average"
        found |= {name: getattr(scores, name) for name in chain_names}
        found["same_lemma_muc"] = same_lemma.muc
    if scores.counts("typed_mentions").gold:
        found |= {"typed_mentions": scores.typed_mentions, "type_accuracy": scores.type_accuracy}
    if scores.counts("realis").gold:
        found["realis_accuracy"] = scores.realis_accuracy
    if any(scores.counts("pronouns")):
        found["pronouns"] = scores.pronouns
    return {name: _rounded(found[name]) for name in _LABELS if name in found}


def _rounded(score: Score | float) -> dict[str, float] | float:
    if isinstance(score, Score):
        return {name: round(value, 2) for name, value in asdict(score).items()}
    return round(score, 2)


def format_summary(summary: dict[str, Any]) -> str:
    lines = [f"{'':22}{'P':>7}{'R':>7}{'F1':>7}"]
    for name, score in summary.items():
        if isinstance(score, dict):
            cells = "".join(f"{value:7.1f}" for value in score.values())
        else:
            cells = f"{score:21.1f}"
        lines.append(f"{_LABELS[name]:22}{cells}")
    return "\n".join(lines)
