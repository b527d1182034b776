"""The part of the constituency trees that the kernel sees (Kong & Zhou, sections 3.2 and 3.3)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Flag, auto
from itertools import chain, groupby
from typing import Any

Tree = tuple[Any, ...]  # a label, then the subtrees; a leaf is a label alone
Tagged = Sequence[tuple[str, str]]  # a sentence's forms and Penn tags
Branch = tuple[tuple[int, str], ...]  # the way down to a node: each step's position and label

MOST_DEPTH = 50


class Expansion(Flag):
    """What is added to the shortest path between the candidate and the pronoun."""

    MIN = 0
    SIMPLE = auto()  # the candidate's first sibling
    FULL = auto()  # all that the path encloses on the candidate's side
    EAP = auto()  # the pronoun's own predicate
    EAC = auto()  # the competing predicates between the two
    EPC = auto()  # the competing pronouns between the two
    SYSTEM = EAP | EAC | EPC


def tree_from_json(lists: Sequence[Any]) -> Tree:
    return (lists[0], *map(tree_from_json, lists[1:]))


def branches(tree: Tree, position: int, depth: int = MOST_DEPTH) -> Iterator[Branch]:
    """The way from the root to each word's POS node. Below `depth` the tree is made flat."""
    step = position, tree[0]
    if _is_pos(tree):
        yield (step,)
        return
    for index, child in enumerate(tree[1:] if depth else _pos_nodes(tree)):
        yield from ((step, *below) for below in branches(child, index, depth - 1))


def _is_pos(node: Tree) -> bool:
    return len(node[1]) == 1


def _pos_nodes(tree: Tree) -> list[Tree]:
    return [tree] if _is_pos(tree) else list(chain.from_iterable(map(_pos_nodes, tree[1:])))


def expand(
    forest: Mapping[int, Branch],
    leaves: Sequence[str],
    candidate: int,
    pronoun: int,
    others: Iterable[int],
    expansion: Expansion,
) -> Tree:
    """The tree over the candidate, the pronoun and `others`. `forest` has each word's branch."""
    words = {candidate, pronoun, *others}
    if Expansion.FULL in expansion:
        words.update(_enclosed(forest, candidate, pronoun))
    marks = {candidate: "-E1", pronoun: "-E2"}
    kept = [_to_leaf(forest[word], marks.get(word, ""), leaves[word]) for word in words]
    if Expansion.SIMPLE in expansion:
        sibling = _first_sibling(forest, candidate)
        if sibling and not any(forest[word][: len(sibling)] == sibling for word in words):
            kept.append(sibling)
    tree = _join("VNODE", sorted(kept), 0)
    while len(tree) == 2:
        tree = tree[1]
    return tree


def _to_leaf(branch: Branch, mark: str, leaf: str) -> Branch:
    position, tag = branch[-1]
    return (*branch[:-1], (position, tag + mark), (0, leaf))


def _enclosed(forest: Mapping[int, Branch], candidate: int, pronoun: int) -> Iterator[int]:
    """The later words under the same child of the lowest common node as the candidate."""
    steps = zip(forest[candidate], forest[pronoun], strict=False)
    side = forest[candidate][: 1 + next(n for n, (a, b) in enumerate(steps) if a != b)]
    return (word for word in range(candidate, pronoun) if forest[word][: len(side)] == side)


def _first_sibling(forest: Mapping[int, Branch], word: int) -> Branch | None:
    """The node after the word's POS node, or else the one before it."""
    parent = forest[word][:-1]
    for neighbour in (word + 1, word - 1):
        if parent and forest.get(neighbour, ())[: len(parent)] == parent:
            return forest[neighbour][: len(parent) + 1]
    return None


def _join(label: str, kept: Iterable[Branch], depth: int) -> Tree:
    children = groupby((b for b in kept if len(b) > depth), key=lambda branch: branch[depth])
    return (label, *(_join(step[1], below, depth + 1) for step, below in children))
