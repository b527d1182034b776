import random
from itertools import combinations

from evcoref.models.pairs import ALL_PAIRS_UP_TO, LEADING, NEAREST, SAME_LEMMA, candidate_pairs


def test_an_ordinary_article_has_all_its_pairs():
    assert sorted(zip(*candidate_pairs("abcab"), strict=True)) == list(combinations(range(5), 2))


def test_a_long_article_has_linearly_many_and_keeps_far_repeats():
    rng = random.Random(0)
    lemmas = [rng.randrange(40) for _ in range(10 * ALL_PAIRS_UP_TO)]
    lemmas[100] = lemmas[-1] = "rare"
    pairs = list(zip(*candidate_pairs(lemmas), strict=True))
    assert len(pairs) <= len(lemmas) * (NEAREST + LEADING + SAME_LEMMA)
    assert pairs == sorted(set(pairs), key=lambda pair: pair[::-1])
    assert all(first < second for first, second in pairs)
    assert (100, len(lemmas) - 1) in pairs
