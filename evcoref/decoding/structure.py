"""What the objective needs to know of a document's layout (Choubey & Huang 2018, section 4.2)."""

import math
from collections import Counter

import numpy as np

from evcoref.analysis import Analysis, Floats, Ints, Parse

TRANSITION_PARTS = 5  # θ_s
GLOBAL_SHARE = 0.75
MOST_LOG_ODDS = math.log(1e6)
_MOST_SIMILARITY = 0.999
_SENTENCE_PAIRS_AT_ONCE = 8192


def mention_sentences(analysis: Analysis) -> Ints:
    return analysis.parse.sentences[analysis.triggers.words].astype(np.int64)


def global_stretch(analysis: Analysis) -> int:
    """How many sentences apart the ends of a global chain are, at least."""
    return math.ceil(GLOBAL_SHARE * analysis.parse.n_sentences)


def transitions(analysis: Analysis, earlier: Ints, later: Ints) -> tuple[Ints, Floats]:
    """For pairs of sentences: a number that names the pair, and logit(s) if it is a transition.

    Two sentences are a topic transition if they are far apart and their similarity s passes 0.5.
    """
    count, vectors = analysis.parse.n_sentences, analysis.sentence_vectors
    names = earlier * count + later
    far = (later - earlier) * TRANSITION_PARTS >= count
    distinct, places = np.unique(names[far], return_inverse=True)
    similarity = np.empty(len(distinct))
    for start in range(0, len(distinct), _SENTENCE_PAIRS_AT_ONCE):
        part = slice(start, start + _SENTENCE_PAIRS_AT_ONCE)
        one, other = np.divmod(distinct[part], count)
        similarity[part] = np.einsum("ij,ij->i", vectors[one], vectors[other])
    similarity = similarity.clip(0.5, _MOST_SIMILARITY)
    log_odds = np.zeros(len(names))
    log_odds[far] = np.log(similarity / (1 - similarity))[places]
    return names, log_odds


def crosses_chains(sentences: Ints, earlier: Ints, later: Ints) -> np.ndarray:
    """Whether two sentences differ and each hold more than one mention."""
    crowded = np.bincount(sentences) > 1
    return (earlier != later) & crowded[earlier] & crowded[later]


def segment(count: int, earlier: Ints, later: Ints, *, alpha: float, beta: float) -> Ints:
    """-1 where two of `count` sentences are both early, 1 where both are late, else 0."""
    # Rounding keeps a product such as 0.29 * 100 from falling just short of a whole number.
    early = later < math.floor(round(alpha * count, 9))
    late = earlier > math.ceil(round(beta * count, 9))
    return late.astype(int) - early


def subevents(analysis: Analysis) -> Ints:
    """1 for each of two or more verbal mentions that are coordinated, else 0."""
    parse, words = analysis.parse, analysis.triggers.words.tolist()
    leads = {word: _first_conjunct(parse, word) for word in words if parse.upos[word] == "VERB"}
    sizes = Counter(leads.values())
    return np.array([word in leads and sizes[leads[word]] > 1 for word in words], dtype=int)


def _first_conjunct(parse: Parse, word: int) -> int:
    # Conjuncts attach leftwards; insisting on it keeps a faulty parse from looping.
    while parse.relations[word] == "conj" and 0 <= parse.heads[word] < word:
        word = int(parse.heads[word])
    return word


def best_antecedents(analysis: Analysis) -> Ints:
    """For each mention but the first, its pair with the highest score; the nearest of equals."""
    pairs, size = analysis.pairs, len(analysis.triggers.words)
    highest = np.full(size, -np.inf, dtype=pairs.logits.dtype)
    np.maximum.at(highest, pairs.second, pairs.logits)
    tied = np.flatnonzero(pairs.logits == highest[pairs.second])
    best = np.full(size, -1)
    np.maximum.at(best, pairs.second[tied], tied)
    return best[best >= 0]
