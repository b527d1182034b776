from itertools import pairwise

import pytest

from evcoref.models.joint.segmentation import find_sentence_starts, find_words


@pytest.mark.parametrize(
    "spaced",
    [
        "He did|n't go|, and they|’re Ana|'s|.",
        "Dr. O'Neill of AT&T paid $|1,200.50 in the U.S. at 10:30|.",
        "A well|-|known co-founder was re-elected|...",
        "See https://example.org/a?b=1|, or write to a.b@example.org|.",
        "Cafe\u0301 😀|raided",
    ],
)
def test_words_are_cut_as_in_the_treebanks(spaced):
    text = spaced.replace("|", "")
    words = [text[start:end] for start, end in zip(*find_words(text), strict=True)]
    assert words == spaced.replace("|", " ").split()


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mayor arrested\r\n\r\n", "He was held at\r\nhis home. ", "Nobody was hurt."],
        ['"It was bad. ', 'It was very bad," she said. ', '"We ran." ', "Police came."],
        ["😀😀 Sen. Lee spoke at 5 p.m. Monday. ", "Mr. Cole left the U.S. Army."],
        ['"Why?" he asked. ', "Nobody knew."],
    ],
)
def test_sentences(sentences):
    text = "".join(sentences)
    edges = [*find_sentence_starts(text), len(text)]
    assert [text[start:end] for start, end in pairwise(edges)] == sentences
