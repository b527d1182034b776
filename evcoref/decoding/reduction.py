"""Exact steps that leave the solver little or nothing to do."""

from dataclasses import replace

import numpy as np

from evcoref.analysis import Ints
from evcoref.decoding.objective import Objective
from evcoref.decoding.partitions import connected

LARGEST_GROUP = 200  # anything done with a group takes time cubic in its size


def find_groups(objective: Objective) -> Ints:
    """A partition that some optimum refines.

    Cutting a chain in two loses no more than one global reward and one topic reward for each
    pair cut, so a pair that costs at least those never pays for joining two groups.
    """
    first, second = objective.first, objective.second
    net_costs = objective.costs - objective.topic_rewards
    pays = net_costs < objective.global_reward
    groups = connected(objective.size, first[pays], second[pays])
    if objective.global_reward:
        # A group too short to hold a global chain has no such reward to lose.
        pays &= objective.is_global(groups)[groups[first]] | (net_costs < 0)
        groups = connected(objective.size, first[pays], second[pays])
    return groups


def find_doubtful(objective: Objective, groups: Ints) -> np.ndarray:
    """For each group, whether splitting it might pay. Any other is a chain as it stands."""
    first, second = groups[objective.first], groups[objective.second]
    doubtful = np.bincount(groups) > LARGEST_GROUP
    strained = np.unique(first[(first == second) & (objective.costs > 0)])
    strained = strained[~doubtful[strained]]
    if len(strained):
        doubtful[strained] = [not _holds(part) for _, part in objective.parts(groups, strained)]
    return doubtful


def _holds(group: Objective) -> bool:
    """Whether the attraction over paths of two links can bear all the repulsion in a group.

    Each repelling pair spreads its cost over those paths. If no link is overloaded, every split
    cuts more attraction than repulsion; and the rewards can only favour the whole.
    """
    costs = group.cost_matrix()
    attraction, repels = np.maximum(-costs, 0), costs > 0
    paths = attraction @ attraction
    if not paths[repels].all():
        return False
    load = np.divide(costs, paths, out=np.zeros_like(costs), where=repels) @ attraction
    return bool(((load + load.T)[costs < 0] <= 1).all())


def find_blocks(objective: Objective, groups: Ints, doubtful: np.ndarray) -> tuple[Objective, Ints]:
    """Gather doubtful groups that could cover the same topic: only those are solved together.

    Returns the objective less the rewards that are out of reach or already won, and each
    mention's block.
    """
    if not objective.topic_rewards.any():
        return objective, groups
    owners = groups[objective.first]
    rewarded = (owners == groups[objective.second]) & (objective.topic_rewards > 0)
    rewarded &= ~np.isin(objective.topics, objective.topics[rewarded & ~doubtful[owners]])
    remaining = replace(objective, topic_rewards=objective.topic_rewards * rewarded)
    _, leaders, topics = np.unique(
        objective.topics[rewarded], return_index=True, return_inverse=True
    )
    owners = owners[rewarded]
    return remaining, connected(len(doubtful), owners, owners[leaders][topics])[groups]
