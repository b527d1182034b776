import numpy as np

from evcoref.decoding.structure import segment, subevents, transitions
from tests.decoding.documents import make_analysis


def test_subevents_are_coordinated_verbal_mentions():
    text = "RAN HID FLED\nINVASION OCCUPATION\nstood SHOUTED\nsat ATE DRANK"
    analysis = make_analysis(text, conjuncts={1: 0, 2: 1, 4: 3, 6: 5, 8: 7, 9: 7})
    assert subevents(analysis).tolist() == [1, 1, 1, 0, 0, 0, 1, 1]


def test_a_transition_is_similar_and_a_fifth_of_the_document_apart():
    vectors = np.array([[1, 0]] + [[0.8, 0.6]] * 8 + [[0, 1]])
    analysis = make_analysis("\n".join("A" * 10), vectors=vectors)
    _, log_odds = transitions(analysis, np.array([0, 0, 0]), np.array([1, 2, 9]))
    np.testing.assert_allclose(log_odds, [0, np.log(4), 0])


def test_both_sentences_must_lie_strictly_inside_a_segment():
    earlier, later = np.array([[0, 2], [0, 3], [5, 9], [6, 6], [0, 9]]).T
    assert segment(10, earlier, later, alpha=0.3, beta=0.5).tolist() == [-1, 0, 0, 1, 0]
