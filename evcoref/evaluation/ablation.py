"""Table 3 of Choubey & Huang 2018: the baselines, then the ILP with one more term a row."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from evcoref.decoding import Decoder, load_decoder
from evcoref.decoding.weights import LIKE_GREEDY, PUBLISHED, TERMS, read_decoder_settings
from evcoref.evaluation.analysed import score_decoder
from evcoref.evaluation.matching import Matching
from evcoref.evaluation.scoring import Scores

# The paper's topic structure is both the transitions and the global chains.
_STEPS = {"basic ILP": 0, "+ topic": 2, "+ cross-chain": 3, "+ distribution": 4, "+ subevent": 5}
_HEADER = (
    "System", "B3", "CEAF-e", "MUC", "BLANC", "AVG", "MUC - greedy", "MUC - row above",
)  # fmt: skip


def ablate(matchings: Sequence[Matching], model_path: Path) -> list[dict[str, Any]]:
    """One row a system. Intervals hold 95%, and those of differences are paired."""
    rows, samples = [], {}
    above = "greedy"
    for name, decoder in _systems(model_path).items():
        scores = score_decoder(matchings, decoder)
        samples[name] = _samples(scores)
        muc, average = samples[name]
        rows.append(
            {
                "system": name,
                "b_cubed": round(scores.b_cubed.f1, 2),
                "ceaf_e": round(scores.ceaf_e.f1, 2),
                "muc": _interval(muc),
                "blanc": round(scores.blanc.f1, 2),
                "average": _interval(average),
                "muc_over_greedy": _interval(muc - samples["greedy"][0]),
                "muc_over_above": _interval(muc - samples[above][0]) if "+" in name else None,
            }
        )
        above = name
    return rows


def _systems(model_path: Path) -> dict[str, Decoder]:
    baselines = {"greedy": "greedy", "same lemma": "lemma", "spectral": "spectral"}
    systems = {label: load_decoder(model_path, name) for label, name in baselines.items()}
    searched = read_decoder_settings(model_path).weights
    # Tells what the bias alone is worth from what joint inference adds to it.
    shifted = replace(LIKE_GREEDY, bias=searched.bias)
    systems["greedy with the searched bias"] = load_decoder(model_path, weights=shifted)
    for origin, weights in (("published", PUBLISHED), ("searched", searched)):
        for step, count in _STEPS.items():
            decoder = load_decoder(model_path, weights=weights.only(*TERMS[:count]))
            systems[f"{origin}: {step}"] = decoder
    return systems


def _samples(scores: Scores) -> np.ndarray:
    """MUC and AVG: first of the corpus itself, then of each resample."""
    return np.array([(one.muc.f1, one.average) for one in (scores, *scores.resamples())]).T


def _interval(samples: np.ndarray) -> dict[str, float]:
    low, high = np.percentile(samples[1:], (2.5, 97.5))
    named = {"value": samples[0], "low": low, "high": high}
    return {name: round(float(value), 2) for name, value in named.items()}


def format_ablation(rows: Sequence[dict[str, Any]]) -> str:
    """A Markdown table that is also readable as it stands."""
    table = [list(_HEADER), *([_cell(*item) for item in row.items()] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    table.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, cells, widths))} |" for cells in table)


def _cell(name: str, content: Any) -> str:
    if isinstance(content, dict):
        style = "+z.1f" if name.startswith("muc_over") else ".1f"
        return "{} [{}, {}]".format(*(format(value, style) for value in content.values()))
    return f"{content:.1f}" if isinstance(content, float) else content or ""
