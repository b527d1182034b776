"""The production decoder: reduce, solve what is left exactly, and bound the rest."""

import numpy as np

from evcoref.analysis import Analysis, Clustering, Ints
from evcoref.decoding.baselines import greedy
from evcoref.decoding.branching import Work, branch_and_cut
from evcoref.decoding.enumeration import can_enumerate, enumerate_best
from evcoref.decoding.local_search import improve
from evcoref.decoding.objective import Objective, build_objective
from evcoref.decoding.partitions import number_chains
from evcoref.decoding.reduction import LARGEST_GROUP, find_blocks, find_doubtful, find_groups
from evcoref.decoding.weights import Weights

WORK_LIMIT = 100_000_000
# Beyond this so few of the pairs have a score that no answer deserves the name optimal.
MOST_MENTIONS_PROVEN = 1200


def solve(analysis: Analysis, weights: Weights, *, work_limit: int = WORK_LIMIT) -> Clustering:
    """The partition that minimises equation 12; at the limit, one no worse than greedy's."""
    objective = build_objective(analysis, weights)
    groups = find_groups(objective)
    chains, unproven = _split_groups(objective, groups, Work(work_limit))
    if not unproven.any():
        return Clustering(chains=chains, optimal=objective.size <= MOST_MENTIONS_PROVEN)
    linked = greedy(analysis).chains
    mixed = number_chains(np.where(unproven, ~linked, chains).tolist())
    improved = [improve(objective, start, np.flatnonzero(unproven)) for start in (chains, mixed)]
    return Clustering(chains=min([*improved, chains, linked], key=objective.value), optimal=False)


def _split_groups(objective: Objective, groups: Ints, work: Work) -> tuple[Ints, np.ndarray]:
    """The chains, and for each mention whether its place in them is unproven."""
    doubtful = find_doubtful(objective, groups)
    unproven = doubtful[groups]
    if not doubtful.any():
        return groups, unproven
    remaining, blocks = find_blocks(objective, groups, doubtful)
    sizes, waiting = np.bincount(blocks), np.unique(blocks[unproven])
    waiting = waiting[sizes[waiting] <= LARGEST_GROUP]
    # Smallest first, so that one hard block does not starve the others.
    waiting = waiting[np.argsort(sizes[waiting], kind="stable")]
    chains = groups.copy()
    for mentions, part in remaining.parts(blocks, waiting):
        if can_enumerate(part):
            found = enumerate_best(part)
        elif work.left > 0:
            found = branch_and_cut(part, number_chains(groups[mentions].tolist()), work)
        else:
            break
        chains[mentions] = ~mentions[found.chains]  # negative, and used by no other block
        unproven[mentions] = not found.optimal
    return number_chains(chains.tolist()), unproven
