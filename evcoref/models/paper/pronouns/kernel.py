"""The convolution kernel of Collins & Duffy: a decayed count of shared subset trees."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from math import prod

import numpy as np
from scipy.sparse import csr_array

from evcoref.analysis import Floats, Ints
from evcoref.models.paper.pronouns.trees import Tree

DECAY = 0.4
REMEMBERED = 512

Production = tuple[str, ...]


@dataclass(frozen=True)
class _Group:
    """The distinct subtrees that start with one production."""

    numbers: slice
    # For a child's position and production: the members that have it, and its places in its group.
    children: dict[tuple[int, Production], Ints]


class TreeIndex:
    """Fixed trees, against all of which another is compared at once.

    Only nodes with the same production share anything, so a node meets just its own group. A
    subtree that many trees hold is stored once, and one that comes again is not matched again.
    """

    def __init__(self, trees: Sequence[Tree]) -> None:
        nodes = [list(_nodes(tree)) for tree in trees]
        grouped = _by_production(dict.fromkeys(chain.from_iterable(nodes)))
        numbers = {node: n for n, node in enumerate(chain.from_iterable(grouped.values()))}
        places = {node: n for group in grouped.values() for n, node in enumerate(group)}
        self._groups = {
            production: _Group(slice(numbers[g[0]], numbers[g[-1]] + 1), _children(g, places))
            for production, g in grouped.items()
        }
        rows = np.repeat(np.arange(len(trees)), [len(of_tree) for of_tree in nodes])
        columns = np.array([numbers[node] for node in chain.from_iterable(nodes)], dtype=int)
        scales = np.array([1 / _norm(tree) for tree in trees])[rows]
        self._holds = csr_array((scales, (rows, columns)), shape=(len(trees), len(numbers)))
        self._counts = lru_cache(REMEMBERED)(self._count)

    def kernel(self, tree: Tree) -> Floats:
        """The normalised kernel between `tree` and each tree of the index."""
        shared = np.zeros(self._holds.shape[1])
        for node in _nodes(tree):
            if group := self._groups.get(_production(node)):
                shared[group.numbers] += self._counts(node)
        return self._holds @ shared / _norm(tree)

    def weighted_sum(self, weights: Floats) -> Callable[[Tree], float]:
        """A faster `lambda tree: self.kernel(tree) @ weights`."""
        node_weights = self._holds.T @ weights

        @lru_cache(REMEMBERED)
        def total(node: Tree) -> float:
            group = self._groups.get(_production(node))
            own = self._counts(node) @ node_weights[group.numbers] if group else 0.0
            return float(own) + sum(total(child) for child in node[1:] if len(child) > 1)

        return lambda tree: total(tree) / _norm(tree)

    def _count(self, node: Tree) -> Floats:
        """The subset trees rooted both at `node` and at each member of its group."""
        group = self._groups[_production(node)]
        counts = np.full(group.numbers.stop - group.numbers.start, DECAY)
        for position, child in enumerate(node[1:]):
            alike = group.children.get((position, _production(child)))
            if alike is not None:
                counts[alike[0]] *= 1 + self._counts(child)[alike[1]]
        return counts


def _children(group: Sequence[Tree], places: dict[Tree, int]) -> dict[tuple[int, Production], Ints]:
    found = defaultdict(list)
    for member, node in enumerate(group):
        for position, child in enumerate(node[1:]):
            if len(child) > 1:
                found[position, _production(child)].append((member, places[child]))
    return {key: np.array(pairs).T.copy() for key, pairs in found.items()}


def _by_production(nodes: Iterable[Tree]) -> dict[Production, list[Tree]]:
    grouped = defaultdict(list)
    for node in nodes:
        grouped[_production(node)].append(node)
    return grouped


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
    groups = _by_production(_nodes(tree)).values()
    return sum(_shared(a, b) for group in groups for a in group for b in group) ** 0.5


@lru_cache(4096)
def _shared(a: Tree, b: Tree) -> float:
    if len(a) == 1 or _production(a) != _production(b):
        return 0.0
    return DECAY * prod(1 + count for count in map(_shared, a[1:], b[1:]))
