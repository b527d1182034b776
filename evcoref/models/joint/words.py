"""A text as the networks read it: words, their pieces and their spelling."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from evcoref.analysis import PRONOUNS, Ints, Span
from evcoref.models.joint.lemmas import stem
from evcoref.models.joint.segmentation import find_sentence_starts, find_words
from evcoref.models.wordpieces import WordPieces

MOST_WORDS_A_SENTENCE = 200
N_SHAPES = 17
_LONGEST_FORM = 40
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


@dataclass(frozen=True, kw_only=True)
class Words:
    """Arrays have one entry a word, unless noted."""

    text: str
    starts: Ints
    ends: Ints
    sentences: Ints
    pieces: Ints  # of all words, end to end
    first_piece: Ints  # with a last entry for the end
    shapes: Ints  # the letter case and spacing that word pieces lose; 0 is kept for delimiters
    stems: Ints  # hashes of dictionary forms
    prefixes: Ints  # hashes of their first letters, which "explode" and "explosion" share
    is_pronoun: NDArray[np.bool_]
    given_mentions: Sequence[Span] | None = None

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def sentence_starts(self) -> Ints:
        return np.flatnonzero(np.diff(self.sentences, prepend=-1))

    def within(self, span: Span) -> range:
        """The words that overlap a span of characters."""
        return range(self.ends.searchsorted(span[0], "right"), self.starts.searchsorted(span[1]))


class _Spelling(NamedTuple):
    pieces: tuple[int, ...]
    case: int
    stem: int
    prefix: int
    is_pronoun: bool


class WordReader:
    def __init__(self, wordpieces: WordPieces) -> None:
        self._wordpieces = wordpieces
        self._spell = lru_cache(maxsize=200_000)(self._spelling)

    def __call__(
        self,
        text: str,
        mentions: Sequence[Span] | None = None,
        sentence_starts: Sequence[int] | None = None,
    ) -> Words:
        encodable = text.encode(errors="replace").decode()
        starts, ends = find_words(encodable)
        cut = zip(starts.tolist(), np.minimum(ends, starts + _LONGEST_FORM).tolist(), strict=True)
        spellings = [self._spell(encodable[start:end]) for start, end in cut]
        pieces, *columns = zip(*spellings, strict=True) if spellings else [()] * 5
        cases, stems, prefixes, is_pronoun = np.array(columns, dtype=np.int64)
        first_words = starts.searchsorted(sentence_starts or find_sentence_starts(encodable))
        opens = _sentence_openings(first_words, len(starts))
        is_attached = starts == np.roll(ends, 1)
        return Words(
            text=text,
            starts=starts,
            ends=ends,
            sentences=np.cumsum(opens) - 1,
            pieces=np.fromiter(chain.from_iterable(pieces), np.int64),
            first_piece=np.cumsum([0, *map(len, pieces)]),
            shapes=1 + cases + 4 * is_attached + 8 * opens,
            stems=stems,
            prefixes=prefixes,
            is_pronoun=is_pronoun.astype(bool),
            given_mentions=mentions,
        )

    def _spelling(self, form: str) -> _Spelling:
        shared = stem(form.lower())
        case = 0 if form.islower() else 1 if form.istitle() else 2 if form.isupper() else 3
        return _Spelling(
            pieces=self._wordpieces.ids(form.translate(_STRAIGHT_QUOTES)),
            case=case,
            stem=crc32(shared.encode()),
            prefix=crc32(shared[:4].encode()),
            is_pronoun=form.lower() in PRONOUNS,
        )


def _sentence_openings(first_words: Ints, n_words: int) -> NDArray[np.bool_]:
    """Which words open a sentence, once those too long for the encoder are cut."""
    places = np.arange(n_words)
    opening = np.zeros(n_words + 1, np.int64)
    opening[first_words] = first_words
    return (places - np.maximum.accumulate(opening[:-1])) % MOST_WORDS_A_SENTENCE == 0
