"""For a handful of mentions, trying every partition is quicker than starting HiGHS."""

from functools import cache

import numpy as np

from evcoref.analysis import Clustering, Ints
from evcoref.decoding.objective import Objective

MOST_MENTIONS = 7  # 877 partitions


def can_enumerate(objective: Objective) -> bool:
    has_rewards = objective.global_reward or objective.topic_rewards.any()
    return objective.size <= MOST_MENTIONS and not has_rewards


def enumerate_best(objective: Objective) -> Clustering:
    partitions = _partitions(objective.size)
    linked = partitions[:, objective.first] == partitions[:, objective.second]
    return Clustering(chains=partitions[(linked @ objective.costs).argmin()], optimal=True)


@cache
def _partitions(size: int) -> Ints:
    found: list[list[int]] = [[]]
    for _ in range(size):
        found = [[*start, last] for start in found for last in range(max(start, default=-1) + 2)]
    return np.array(found)
