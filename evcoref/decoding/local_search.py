"""Good chains, without proof, for the documents that exhaust the solver."""

import numpy as np

from evcoref.analysis import Ints
from evcoref.decoding.objective import Objective
from evcoref.decoding.partitions import number_chains

_PASSES = 5


def improve(objective: Objective, chains: Ints, movable: Ints) -> Ints:
    """Move one mention at a time to the chain where its pairs cost least, or out on its own."""
    ends = np.concatenate([objective.first, objective.second])
    order = np.argsort(ends, kind="stable")
    bounds = np.searchsorted(ends[order], np.arange(objective.size + 1))
    partners = np.concatenate([objective.second, objective.first])[order]
    costs = np.tile(objective.costs, 2)[order]
    chains = chains.copy()
    unused = int(chains.max()) + 1
    for _ in range(_PASSES):
        before = chains.copy()
        for mention in movable:
            own = slice(bounds[mention], bounds[mention + 1])
            choices, places = np.unique(chains[partners[own]], return_inverse=True)
            totals = np.bincount(places, costs[own])
            if totals.min(initial=0) < totals[choices == chains[mention]].sum():
                chains[mention] = choices[totals.argmin()] if totals.min() < 0 else unused
                unused += 1
        if np.array_equal(before, chains):
            break
    return number_chains(chains.tolist())
