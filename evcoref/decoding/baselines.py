"""Decoders to compare the ILP with (Choubey & Huang 2018, section 5.3)."""

import numpy as np

from evcoref.analysis import Analysis, Clustering
from evcoref.decoding.partitions import connected, number_chains


def greedy(analysis: Analysis) -> Clustering:
    """Link each mention to its best earlier one, the nearest of equals, if p > 0.5."""
    pairs = analysis.pairs
    likely = np.flatnonzero(pairs.logits > 0)
    rising = likely[np.lexsort((pairs.first[likely], pairs.logits[likely]))]
    size = len(analysis.triggers.words)
    best = np.full(size, -1)
    np.maximum.at(best, pairs.second[rising], np.arange(len(rising)))
    links = rising[best[best >= 0]]
    return Clustering(chains=connected(size, pairs.first[links], pairs.second[links]), optimal=True)


def same_lemma(analysis: Analysis) -> Clustering:
    lemmas = (analysis.parse.lemmas[word] for word in analysis.triggers.words)
    return Clustering(chains=number_chains(lemmas), optimal=True)
