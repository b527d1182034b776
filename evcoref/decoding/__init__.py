"""From pair scores to chains: Choubey & Huang's ILP, and its baselines."""

from collections.abc import Callable

from evcoref.analysis import Analysis, Clustering

Decoder = Callable[[Analysis], Clustering]
