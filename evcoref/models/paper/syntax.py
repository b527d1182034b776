"""Small questions about a dependency parse."""

from collections.abc import Sequence

import numpy as np

from evcoref.analysis import Parse, Span
from evcoref.models.paper.plain_text import plain_text

OPEN_CLASSES = frozenset({"VERB", "NOUN", "PROPN", "ADJ"})


def plain_form(parse: Parse, word: int) -> str:
    """The word as Stanza saw it."""
    form = parse.form(word)
    return form if form.isascii() else str(plain_text(form)).strip()


def open_class_words(parse: Parse) -> list[int]:
    return [word for word, upos in enumerate(parse.upos) if upos in OPEN_CLASSES]


def dependents(parse: Parse) -> list[list[int]]:
    """Each word's dependents, in text order."""
    found: list[list[int]] = [[] for _ in parse.lemmas]
    for word, head in enumerate(parse.heads.tolist()):
        if head >= 0:
            found[head].append(word)
    return found


def words_in(parse: Parse, span: Span) -> range:
    """The words that overlap the span."""
    first = np.searchsorted(parse.ends, span[0], side="right")
    return range(first, np.searchsorted(parse.starts, span[1]))


def sentence_words(parse: Parse, sentence: int) -> range:
    return range(*np.searchsorted(parse.sentences, [sentence, sentence + 1]))


def head_words(parse: Parse, spans: Sequence[Span]) -> list[int | None]:
    """Each span's highest word that no shorter span has taken, or None where it has none."""
    heads: list[int | None] = [None] * len(spans)
    taken = set()
    for index in sorted(range(len(spans)), key=lambda i: spans[i][1] - spans[i][0]):
        free = [word for word in words_in(parse, spans[index]) if word not in taken]
        heads[index] = min(free, key=lambda word: _rank(parse, word), default=None)
        taken.add(heads[index])
    return heads


def _rank(parse: Parse, word: int) -> tuple[bool, int]:
    is_punctuation, depth = parse.upos[word] == "PUNCT", 0
    while (word := int(parse.heads[word])) >= 0:
        depth += 1
    return is_punctuation, depth
