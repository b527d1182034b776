"""A partition of mentions, as an array of chain numbers counted by first appearance."""

from collections.abc import Hashable, Iterable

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
        parents[root(other)] = root(one)
    return number_chains(map(root, range(size)))


def members(chains: Ints) -> list[list[int]]:
    found: list[list[int]] = [[] for _ in range(chains.max(initial=-1) + 1)]
    for mention, chain in enumerate(chains.tolist()):
        found[chain].append(mention)
    return found
