import random
from collections import Counter
from itertools import product

import numpy as np
import pytest

from evcoref.models.paper.pronouns.kernel import DECAY, TreeIndex


def random_tree(generator, depth):
    if not depth or generator.random() < 0.2:
        return generator.choice("NV"), (generator.choice("ab"),)
    children = (random_tree(generator, depth - 1) for _ in range(generator.choice((1, 1, 2))))
    return generator.choice("SP"), *children


def rooted_fragments(node):
    """Each subset tree that starts here, and its number of productions."""
    if len(node) == 1:
        return []
    choices = [[((child[0],), 0), *rooted_fragments(child)] for child in node[1:]]
    return [
        ((node[0], *(part for part, _ in parts)), 1 + sum(size for _, size in parts))
        for parts in product(*choices)
    ]


def fragments(tree):
    return sum(map(fragments, tree[1:]), Counter(rooted_fragments(tree)))


def brute_force(a, b):
    return sum(count * b[fragment] * DECAY ** fragment[1] for fragment, count in a.items())


@pytest.mark.parametrize("seed", range(4))
def test_the_kernel_counts_the_shared_subset_trees(seed):
    generator = random.Random(seed)
    trees = [random_tree(generator, 4) for _ in range(24)]
    trees.append(("S", trees[0], trees[0]))
    listed = [fragments(tree) for tree in trees]
    raw = np.array([[brute_force(a, b) for b in listed] for a in listed])
    expected = (raw / np.sqrt(np.outer(raw.diagonal(), raw.diagonal())))[:, 10:]

    index = TreeIndex(trees[10:])
    np.testing.assert_allclose([index.kernel(tree) for tree in trees], expected)
    weights = np.linspace(-1, 2, 15)
    np.testing.assert_allclose(list(map(index.weighted_sum(weights), trees)), expected @ weights)


def test_trees_without_a_common_production_share_nothing():
    assert TreeIndex([("NP", ("DT", ("this",)))]).kernel(("NP", ("PRP", ("it",)))).tolist() == [0]
