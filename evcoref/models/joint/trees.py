"""Makes a tree of each sentence out of every word's likeliest heads."""

import numpy as np

from evcoref.analysis import Floats, Ints

NO_CHOICE = -1


def choose_heads(sentences: Ints, options: Ints, odds: Floats) -> tuple[Ints, Ints]:
    """Each word's head, itself for a root, and the column of `options` that it came from."""
    heads, choices = options[:, 0].copy(), np.zeros(len(options), np.int64)
    for sentence in _malformed(sentences, heads):
        span = slice(*sentences.searchsorted([sentence, sentence + 1]))
        mended, choices[span] = _likeliest_tree(options[span] - span.start, odds[span])
        heads[span] = np.array(mended) + span.start
    return heads, choices


def _malformed(sentences: Ints, heads: Ints) -> Ints:
    """The sentences with a cycle or with several roots."""
    tops = heads
    for _ in range(8):  # doubling passes the depth of the longest sentence
        tops = tops[tops]
    strays = (heads[tops] != tops) | (tops != tops[sentences.searchsorted(sentences)])
    return np.unique(sentences[strays])


def _likeliest_tree(options: Ints, odds: Floats) -> tuple[list[int], list[int]]:
    """Take arcs from the likeliest down, unless one closes a cycle or makes a second root."""
    heads, choices = list(range(len(options))), [NO_CHOICE] * len(options)
    root = None
    order = np.unravel_index(np.argsort(-odds, axis=None, kind="stable"), odds.shape)
    for word, choice, head in zip(*map(np.ndarray.tolist, (*order, options[order])), strict=True):
        if choices[word] != NO_CHOICE:
            continue
        if head == word and root is None:
            root, choices[word] = word, choice
        elif _top(heads, head) != word:
            heads[word], choices[word] = head, choice
    loose = [word for word, head in enumerate(heads) if head == word]
    for word in loose:
        heads[word] = loose[0] if root is None else root
    return heads, choices


def _top(heads: list[int], word: int) -> int:
    while heads[word] != word:
        word = heads[word]
    return word
