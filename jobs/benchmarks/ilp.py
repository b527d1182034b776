"""The decoder's part of the benchmark: speed against PuLP, proofs, and very long documents."""

import multiprocessing
import re
import resource
import sys
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from statistics import median
from time import process_time
from typing import Any

import numpy as np

from evcoref.analysis import Analysis, Clustering
from evcoref.decoding.baselines import greedy
from evcoref.decoding.objective import build_objective
from evcoref.decoding.solver import solve
from evcoref.decoding.weights import PUBLISHED, Weights, read_decoder_settings
from evcoref.decoding.written_out import solve_written_out
from evcoref.models import analyse, load_model
from evcoref.models.folder import ModelFolder

COMPARED_MENTIONS = 40
PULP_SECONDS = 300
REPEATED_SENTENCE = "A bomb exploded at the central station in Lima on Monday."

Figures = dict[str, Any]


def benchmark_ilp(
    archives: Mapping[str, Sequence[Analysis]], folder: ModelFolder, *, pulp: bool = True
) -> Figures:
    """Print and return the figures. `archives` holds this model's analyses; times are CPU times."""
    weights = read_decoder_settings(folder.path).weights
    everything = [analysis for analyses in archives.values() for analysis in analyses]
    figures: Figures = {}

    def report(name: str, measured: Figures) -> None:
        figures[name] = measured
        print(f"ILP, {name}:", ", ".join(f"{k} {v}" for k, v in measured.items()), flush=True)

    for name, analyses in archives.items():
        report(name, whole_archive(analyses, weights))
    if pulp:
        report("against PuLP, searched weights", against_pulp(everything, weights, 8))
        report("against PuLP, published weights", against_pulp(everything, PUBLISHED, 1))
    for name, text in long_texts([analysis.parse.text for analysis in everything]).items():
        # A process of its own, so that the peak is this document's.
        with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
            report(name, pool.submit(long_document, text, folder, weights).result())
    return figures


def _timed(analysis: Analysis, weights: Weights) -> tuple[Clustering, float]:
    started = process_time()
    return solve(analysis, weights), process_time() - started


def whole_archive(analyses: Sequence[Analysis], weights: Weights) -> Figures:
    clusterings, seconds = zip(*(_timed(analysis, weights) for analysis in analyses), strict=True)
    proven = sum(clustering.optimal for clustering in clusterings)
    return {
        "documents": len(analyses),
        "at_limit": len(analyses) - proven,
        "percent_optimal": round(100 * proven / len(analyses), 2),
        "mean_ms": round(1000 * float(np.mean(seconds)), 2),
        "slowest_ms": round(1000 * max(seconds), 1),
    }


def against_pulp(analyses: Sequence[Analysis], weights: Weights, documents: int) -> Figures:
    """On the documents nearest to 40 mentions. Both times include building the model."""
    nearest = sorted(analyses, key=lambda one: abs(len(one.triggers.words) - COMPARED_MENTIONS))
    chosen = nearest[:documents]
    ours = sum(median(_timed(analysis, weights)[1] for _ in range(9)) for analysis in chosen)
    started = process_time()
    references = [solve_written_out(one, weights, most_seconds=PULP_SECONDS) for one in chosen]
    theirs = process_time() - started
    values = [build_objective(one, weights).value(solve(one, weights).chains) for one in chosen]
    return {
        "mentions": [len(analysis.triggers.words) for analysis in chosen],
        "solver_ms": round(1000 * ours / len(chosen), 2),
        "pulp_s": round(theirs / len(chosen), 2),
        "times_faster": round(theirs / ours),
        "pulp_finished": all(clustering.optimal for clustering, _ in references),
        "same_objective": np.allclose(values, [value for _, value in references], atol=1e-4),
    }


def long_texts(articles: Sequence[str]) -> dict[str, str]:
    usual = round(float(np.mean([len(article.split()) for article in articles])))
    return {
        "the usual length": _joined(articles, usual),
        "ten times the usual length": _joined(articles, 10 * usual),
        "20,000 words": _joined(articles, 20_000),
        "one event in 300 sentences": " ".join([REPEATED_SENTENCE] * 300),
    }


def _joined(articles: Iterable[str], words: int) -> str:
    pieces = (piece for text in cycle(articles) for piece in re.findall(r"\S+\s*", f"{text}\n\n"))
    return "".join(islice(pieces, words))


def long_document(text: str, folder: ModelFolder, weights: Weights) -> Figures:
    model = load_model(folder)
    analyse(model, [REPEATED_SENTENCE])  # loading is not what is timed
    started = process_time()
    [analysis] = analyse(model, [text])
    analysing = process_time() - started
    clustering, decoding = _timed(analysis, weights)
    value = build_objective(analysis, weights).value
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {
        "words": len(text.split()),
        "mentions": len(clustering.chains),
        "longest_chain": int(np.bincount(clustering.chains).max(initial=0)),
        "analyse_s": round(analysing, 3),
        "decode_s": round(decoding, 3),
        "peak_mb": round(peak / (2**20 if sys.platform == "darwin" else 2**10)),
        "solver": "optimal" if clustering.optimal else "limit",
        "objective": round(value(clustering.chains), 2),
        "greedy_objective": round(value(greedy(analysis).chains), 2),
    }
