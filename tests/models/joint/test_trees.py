import numpy as np
import pytest

from evcoref.models.joint.trees import choose_heads


def test_the_weakest_arc_of_a_cycle_gives_way():
    options = np.array([[1, 2], [0, 2], [2, 0]])
    odds = np.array([[0.9, 0.1], [0.6, 0.4], [0.9, 0.1]])
    heads, choices = choose_heads(np.zeros(3, int), options, odds)
    assert (heads.tolist(), choices.tolist()) == ([1, 2, 2], [0, 1, 0])


@pytest.mark.parametrize("seed", range(25))
def test_any_scores_give_one_tree_a_sentence(seed):
    rng = np.random.default_rng(seed)
    sizes = rng.integers(1, 12, 5)
    sentences = np.repeat(range(5), sizes)
    starts = sentences.searchsorted(sentences)
    options = starts[:, None] + rng.integers(0, sizes[sentences, None], (len(sentences), 3))
    heads, _ = choose_heads(sentences, options, -np.sort(-rng.random(options.shape)))
    tops = np.arange(len(heads))
    for _ in range(12):
        tops = heads[tops]
    assert (heads[tops] == tops).all()
    assert (sentences[tops] == sentences).all()
    assert len(set(tops)) == 5
