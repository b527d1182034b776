"""What a model finds in a text: the arrays that pass from a model to the decoder."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer]
Floats = NDArray[np.floating]
Span = tuple[int, int]

EVENT_TYPES = (
    "conflict", "life", "crime", "justice", "contact", "movement", "transaction",
    "business", "personnel", "government", "disaster", "sport", "other",
)  # fmt: skip
REALIS = ("actual", "other")
PRONOUNS = frozenset({"it", "this", "that"})


@dataclass(frozen=True, kw_only=True)
class Parse:
    """A text's words in Universal Dependencies. Every field but `text` has one entry a word."""

    text: str
    starts: Ints
    ends: Ints
    sentences: Ints  # counted from 0, the headline first
    lemmas: Sequence[str]  # lower case
    upos: Sequence[str]
    xpos: Sequence[str]
    heads: Ints  # a word's index in the document, or -1 for a sentence's root
    relations: Sequence[str]  # with subtypes, as in "nsubj:pass"

    @property
    def n_sentences(self) -> int:
        return int(self.sentences[-1]) + 1 if len(self.sentences) else 0

    def span(self, word: int) -> Span:
        return int(self.starts[word]), int(self.ends[word])

    def form(self, word: int) -> str:
        return self.text[self.starts[word] : self.ends[word]]


@dataclass(frozen=True, kw_only=True)
class Triggers:
    """The event mentions, in text order, one entry each."""

    words: Ints
    types: Ints  # into EVENT_TYPES
    realis: Ints  # into REALIS
    confidence: Floats


@dataclass(frozen=True, kw_only=True)
class PairScores:
    """Log-odds that two triggers corefer, for the pairs of `models.pairs.candidate_pairs`."""

    first: Ints  # into Triggers, and less than `second`
    second: Ints
    logits: Floats


@dataclass(frozen=True, kw_only=True)
class PronounLink:
    word: int
    antecedent: int  # into Triggers
    confidence: float


@dataclass(frozen=True, kw_only=True)
class Analysis:
    parse: Parse
    triggers: Triggers
    pairs: PairScores
    sentence_vectors: Floats  # a unit or zero row a sentence; their dot product is the similarity
    pronouns: Sequence[PronounLink]

    @classmethod
    def of_no_words(cls, text: str) -> "Analysis":
        none, scores = np.zeros(0, np.int64), np.zeros(0, np.float32)
        parse = Parse(
            text=text, starts=none, ends=none, sentences=none, heads=none,
            lemmas=(), upos=(), xpos=(), relations=(),
        )  # fmt: skip
        return cls(
            parse=parse,
            triggers=Triggers(words=none, types=none, realis=none, confidence=scores),
            pairs=PairScores(first=none, second=none, logits=scores),
            sentence_vectors=scores.reshape(0, 1),
            pronouns=(),
        )


@dataclass(frozen=True, kw_only=True)
class Clustering:
    """A decoder's answer: a chain number for each trigger, counted by first appearance."""

    chains: Ints
    optimal: bool
