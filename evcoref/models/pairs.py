"""Which pairs of triggers get a score."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

import numpy as np

from evcoref.analysis import Ints

ALL_PAIRS_UP_TO = 200
NEAREST = 40
LEADING = 12
SAME_LEMMA = 3


def candidate_pairs(lemmas: Sequence[Hashable]) -> tuple[Ints, Ints]:
    """Index pairs, first < second, sorted by second and then by first.

    Up to ALL_PAIRS_UP_TO triggers these are all the pairs. Above it a trigger meets those just
    before it, those that open the article and the latest with its lemma, so work grows linearly.
    """
    if len(lemmas) <= ALL_PAIRS_UP_TO:
        second, first = np.tril_indices(len(lemmas), -1)
        return first, second
    seen: defaultdict[Hashable, list[int]] = defaultdict(list)
    earlier = []
    for index, lemma in enumerate(lemmas):
        near = range(max(0, index - NEAREST), index)
        earlier.append(sorted({*range(min(index, LEADING)), *near, *seen[lemma][-SAME_LEMMA:]}))
        seen[lemma].append(index)
    first = np.array([index for partners in earlier for index in partners])
    return first, np.repeat(np.arange(len(lemmas)), [len(partners) for partners in earlier])
