import numpy as np

from evcoref.analysis import PairScores
from evcoref.models.joint.pronouns import Pronoun, link_pronouns


def antecedents(logit_of_first_two):
    odds = np.zeros(10)
    odds[[8, 5, 2]] = 0.2, 0.25, 0.3  # of the words 1, 4 and 7
    logits = np.array([logit_of_first_two, -5, -5])
    pairs = PairScores(first=np.array([0, 0, 1]), second=np.array([1, 2, 2]), logits=logits)
    links = link_pronouns([Pronoun(10, odds)], np.array([1, 4, 7]), pairs, threshold=0.4)
    return [(link.antecedent, round(link.confidence, 2)) for link in links]


def test_candidates_of_one_chain_pool_their_chances():
    assert antecedents(3) == [(1, 0.45)]


def test_a_pronoun_with_no_likely_event_is_left_alone():
    assert antecedents(-3) == []
