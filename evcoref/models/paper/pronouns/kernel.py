"""The convolution kernel of Collins & Duffy: a decayed count of shared subset trees."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod

import numpy as np
from scipy.sparse import csr_array

from evcoref.analysis import Floats, Ints
from evcoref.models.paper.pronouns.trees import Tree

DECAY = 0.4

Production = tuple[str, ...]


@dataclass(frozen=True)
class _Group:
    """The distinct subtrees that start with one production. They are numbered from `first`."""

    first: int
    children: Ints  # their children's numbers, a row for each position; -1 for a leaf

    @property
    def size(self) -> int:
        return self.children.shape[1]


class TreeIndex:
    """Fixed trees, against all of which another is compared at once.

    Only nodes with the same production share anything, so a node meets just its own group, and a
    subtree that many trees hold is stored once.
    """

    def __init__(self, trees: Sequence[Tree]) -> None:
        nodes = [list(_nodes(tree)) for tree in trees]
        grouped = defaultdict(list)
        for node in dict.fromkeys(node for of_tree in nodes for node in of_tree):
            grouped[_production(node)].append(node)
        numbers = {n: i for i, n in enumerate(n for group in grouped.values() for n in group)}
        self._groups = {
            production: _Group(
                numbers[group[0]],
                np.array(
                    [[numbers.get(child, -1) for child in node[1:]] for node in group]
                ).T.copy(),
            )
            for production, group in grouped.items()
        }
        rows = np.repeat(np.arange(len(trees)), [len(of_tree) for of_tree in nodes])
        columns = np.array([numbers[node] for of_tree in nodes for node in of_tree], dtype=int)
        scales = np.array([_norm(tree) for tree in trees])[rows] ** -1.0
        self._holds = csr_array((scales, (rows, columns)), shape=(len(trees), len(numbers)))

    def kernel(self, tree: Tree) -> Floats:
        """The normalised kernel between `tree` and each tree of the index."""
        shared = np.zeros(self._holds.shape[1])
        self._match(tree, shared)
        return self._holds @ shared / _norm(tree)

    def _match(self, node: Tree, shared: Floats) -> tuple[int, Floats] | None:
        """Count the subset trees rooted both at `node` and at each node of its group."""
        below = [self._match(child, shared) if len(child) > 1 else None for child in node[1:]]
        group = self._groups.get(_production(node))
        if group is None:
            return None
        counts = np.full(group.size + 2, DECAY)
        for children, match in zip(group.children, below, strict=True):
            if match is not None:
                # Children of another production fall off the ends, where the counts are zero.
                counts[1:-1] *= 1 + match[1].take(children - match[0] + 1, mode="clip")
        counts[0] = counts[-1] = 0
        shared[group.first : group.first + group.size] += counts[1:-1]
        return group.first, counts


def _nodes(tree: Tree) -> Iterator[Tree]:
    """All but the leaves."""
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        if len(node) > 1:
            waiting.extend(node[1:])
            yield node


def _production(node: Tree) -> Production:
    return node[0], *[child[0] for child in node[1:]]


def _norm(tree: Tree) -> float:
    grouped = defaultdict(list)
    for node in _nodes(tree):
        grouped[_production(node)].append(node)
    return sum(_shared(a, b) for group in grouped.values() for a in group for b in group) ** 0.5


def _shared(a: Tree, b: Tree) -> float:
    if len(a) == 1 or _production(a) != _production(b):
        return 0.0
    return DECAY * prod([1 + _shared(x, y) for x, y in zip(a[1:], b[1:], strict=True)])
