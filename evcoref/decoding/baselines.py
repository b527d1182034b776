"""Decoders to compare the ILP with (Choubey & Huang 2018, section 5.3)."""

import warnings

import numpy as np

from evcoref.analysis import Analysis, Clustering
from evcoref.decoding.partitions import connected, number_chains
from evcoref.decoding.structure import best_antecedents


def greedy(analysis: Analysis) -> Clustering:
    """Link each mention to its best earlier one, if p > 0.5."""
    pairs, best = analysis.pairs, best_antecedents(analysis)
    links = best[pairs.logits[best] > 0]
    chains = connected(len(analysis.triggers.words), pairs.first[links], pairs.second[links])
    return Clustering(chains=chains, optimal=True)


def same_lemma(analysis: Analysis) -> Clustering:
    lemmas = (analysis.parse.lemmas[word] for word in analysis.triggers.words)
    return Clustering(chains=number_chains(lemmas), optimal=True)


def spectral(analysis: Analysis, chains_a_mention: float) -> Clustering:
    """Spectral clustering of the probabilities, into as many chains as training data suggests."""
    # Imported here because they take a second to load and no job uses them.
    from scipy.special import expit
    from sklearn.cluster import spectral_clustering

    pairs, size = analysis.pairs, len(analysis.triggers.words)
    count = max(1, round(chains_a_mention * size))
    if count >= size:
        return Clustering(chains=np.arange(size), optimal=True)
    affinity = np.eye(size)
    affinity[pairs.first, pairs.second] = affinity[pairs.second, pairs.first] = expit(pairs.logits)
    with warnings.catch_warnings(action="ignore"):  # small and barely connected graphs are usual
        labels = spectral_clustering(
            affinity, n_clusters=count, assign_labels="cluster_qr", random_state=0
        )
    return Clustering(chains=number_chains(labels.tolist()), optimal=True)
