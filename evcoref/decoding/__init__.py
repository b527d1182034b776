"""From pair scores to chains: Choubey & Huang's ILP, and its baselines."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from evcoref.analysis import Analysis, Clustering
from evcoref.decoding.baselines import greedy, same_lemma, spectral
from evcoref.decoding.solver import solve
from evcoref.decoding.weights import Weights, read_decoder_settings

Decoder = Callable[[Analysis], Clustering]


def load_decoder(model_path: Path, name: str = "ilp", *, weights: Weights | None = None) -> Decoder:
    """`name` is ilp, greedy, spectral or lemma. `weights` replaces the stored ones."""
    settings = read_decoder_settings(model_path)
    decoders: dict[str, Decoder] = {
        "ilp": partial(solve, weights=weights or settings.weights),
        "greedy": greedy,
        "spectral": partial(spectral, chains_a_mention=settings.chains_a_mention),
        "lemma": same_lemma,
    }
    return decoders[name]
