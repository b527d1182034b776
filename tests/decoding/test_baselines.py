import pytest

from evcoref.decoding.baselines import greedy, same_lemma, spectral
from tests.decoding.documents import make_analysis


def test_greedy_follows_the_best_likely_antecedent_and_the_nearest_of_equals():
    logits = {(0, 2): 3, (1, 2): 1, (0, 3): 2, (1, 3): 2, (3, 4): 0}
    analysis = make_analysis("A B C D E", lambda i, j: logits.get((i, j), -1))
    assert greedy(analysis).chains.tolist() == [0, 1, 0, 1, 2]


def test_same_lemma():
    assert same_lemma(make_analysis("WON LOST WON")).chains.tolist() == [0, 1, 0]


def test_spectral_finds_two_plain_clusters():
    analysis = make_analysis("A B C D E F", lambda i, j: 6 if (j - i) % 2 == 0 else -6)
    assert spectral(analysis, 1 / 3).chains.tolist() == [0, 1, 0, 1, 0, 1]


@pytest.mark.parametrize("size", range(4))
def test_tiny_documents(size):
    analysis = make_analysis(" ".join("ABC"[:size]))
    assert greedy(analysis).chains.tolist() == list(range(size))
    assert spectral(analysis, 0.3).chains.tolist() == [0] * size
