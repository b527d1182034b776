"""A partition of mentions, as an array of chain numbers counted by first appearance."""

from collections.abc import Hashable, Iterable
from itertools import count

import numpy as np

from evcoref.analysis import Ints


def number_chains(labels: Iterable[Hashable]) -> Ints:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) for label in labels], dtype=np.intp)


def connected(size: int, first: Ints, second: Ints) -> Ints:
    """The components that links make. scipy's costs more to import and to call than this does."""
    parents = list(range(size))

    def root(node: int) -> int:
        while parents[node] != node:
            parents[node] = parents[parents[node]]
            node = parents[node]
        return node

    for one, other in zip(first.tolist(), second.tolist(), strict=True):
        earlier, later = sorted((root(one), root(other)))
        parents[later] = earlier
    # A parent comes before its child, so it has its number by the time the child needs it.
    chains: list[int] = []
    numbers = count()
    for node, parent in enumerate(parents):
        chains.append(next(numbers) if parent == node else chains[parent])
    return np.array(chains, dtype=np.intp)


def members(chains: Ints) -> list[list[int]]:
    found: list[list[int]] = [[] for _ in range(chains.max(initial=-1) + 1)]
    for mention, chain in enumerate(chains.tolist()):
        found[chain].append(mention)
    return found
