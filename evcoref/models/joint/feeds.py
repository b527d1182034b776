"""The arrays that each network takes, built alike for training and for inference."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from evcoref.analysis import Floats, Ints
from evcoref.models.joint.words import Words
from evcoref.models.wordpieces import WordPieces

WINDOW_WORDS = 112
PRONOUN_REACH = 80
CONTEXT_WORDS = 40
N_TIES = 8
SHORTLIST = 8
N_CUES = 7 + N_TIES
_OPENING_WORDS = 5

Feed = dict[str, Any]


@dataclass(frozen=True)
class Window:
    """Whole sentences that the encoder reads together."""

    words: Words
    start: int
    end: int

    def __len__(self) -> int:
        return self.end - self.start


def split_windows(words: Words, size: int = WINDOW_WORDS) -> Iterator[Window]:
    edges = [*words.sentence_starts.tolist(), len(words)]
    start = 0
    for sentence_start, sentence_end in pairwise(edges):
        # A sentence that opens with a pronoun is best read with the one before it.
        leans_back = words.is_pronoun[sentence_start:sentence_end][:_OPENING_WORDS].any()
        if sentence_start > start and sentence_end - start > size * (1.5 if leans_back else 1):
            yield Window(words, start, sentence_start)
            start = sentence_start
    if len(words):
        yield Window(words, start, len(words))


def padded(rows: Sequence[np.ndarray], fill: int = 0, multiple: int = 1) -> np.ndarray:
    """Stack arrays that differ in their first dimension."""
    length = -(-max(map(len, rows)) // multiple) * multiple
    stacked = np.full((len(rows), length, *rows[0].shape[1:]), fill, rows[0].dtype)
    for target, row in zip(stacked, rows, strict=True):
        target[: len(row)] = row
    return stacked


def word_feed(windows: Sequence[Window], wordpieces: WordPieces, multiple: int = 1) -> Feed:
    """One position a word, not one a piece, which spares the encoder a seventh of its work."""
    sentences = padded([w.words.sentences[w.start : w.end] for w in windows], -1, multiple)
    opening, closing = wordpieces.vectors(np.array(wordpieces.delimiters))
    size = len(windows), sentences.shape[1] + 2
    vectors, shapes = np.zeros((*size, len(opening)), np.float32), np.zeros(size, np.int64)
    for row, window in enumerate(windows):
        words, end = window.words, len(window) + 1
        edges = words.first_piece[window.start : window.end + 1]
        vectors[row, 0], vectors[row, end] = opening, closing
        vectors[row, 1:end] = _word_vectors(words.pieces, edges, wordpieces)
        shapes[row, 1:end] = words.shapes[window.start : window.end]
    return {
        "vectors": vectors,
        "shapes": shapes,
        "sentences": sentences,
        "real_words": np.flatnonzero(sentences >= 0),
        "attended": np.arange(size[1]) < np.array([[len(window) + 2] for window in windows]),
    }


def _word_vectors(pieces: Ints, edges: Ints, wordpieces: WordPieces) -> Floats:
    vectors = wordpieces.vectors(pieces[edges[:-1]])
    for word in np.flatnonzero(np.diff(edges) > 1).tolist():
        vectors[word] = wordpieces.blend(tuple(pieces[edges[word] : edges[word + 1]].tolist()))
    return vectors


@dataclass(frozen=True)
class Encoded:
    """A text after the word network."""

    words: Words
    offset: int  # of its first word among the states
    heads: Ints  # of every word; a root is its own head
    trigger_odds: Floats


def pronoun_feed(text: Encoded) -> Feed:
    """Each it, this and that beside the words before it."""
    words, heads = text.words, text.heads
    pronouns = np.flatnonzero(words.is_pronoun)
    before = pronouns[:, None] - np.arange(1, PRONOUN_REACH + 1)
    candidates = np.maximum(before, 0)
    distance = words.sentences[pronouns, None] - words.sentences[candidates]
    _, first, stem, count = np.unique(words.stems, True, True, True)
    odds, governors = text.trigger_odds[candidates], heads[candidates]
    cues = [
        odds,
        np.log(odds + 0.01) / 2,
        np.log1p(odds.cumsum(1) - odds),  # rivals in between
        np.log(count[stem[candidates]]) * odds,
        words.sentences[first[stem[candidates]]] < 2,  # in the headline or the lead
        governors == candidates,
        heads[governors] == governors,
    ]
    ties = np.eye(N_TIES)[_ties(heads, pronouns[:, None], candidates)]
    return {
        "pronouns": pronouns + text.offset,
        "candidates": candidates + text.offset,
        "sentence_distance": np.where(before < 0, -1, np.minimum(distance, 4)),
        "cues": np.concatenate([np.stack(cues, -1), ties], -1, dtype=np.float32),
    }


@dataclass(frozen=True)
class Group:
    """Triggers of one text that are compared with each other."""

    text: Encoded
    triggers: Ints


def chain_feed(groups: Sequence[Group], wordpieces: WordPieces) -> Feed:
    rows = [_group_rows(group, wordpieces) for group in groups]
    feed = {name: padded([row[name] for row in rows], 0, SHORTLIST) for name in rows[0]}
    # Padding too points into its own text, since it has a say in how activations are scaled.
    offsets = np.array([[group.text.offset] for group in groups])
    feed["triggers"] += offsets
    feed["context"] += offsets[..., None]
    return {**feed, "vocabulary": np.zeros(feed["context_stems"].max() // 16 * 16 + 16, np.float32)}


def _group_rows(group: Group, wordpieces: WordPieces) -> Feed:
    words, triggers = group.text.words, group.triggers
    sentences = words.sentences[triggers]
    opening = words.sentences.searchsorted(sentences)
    close = words.sentences.searchsorted(sentences, "right")
    start = np.maximum(opening, np.minimum(triggers - CONTEXT_WORDS // 2, close - CONTEXT_WORDS))
    context = start[:, None] + np.arange(CONTEXT_WORDS)
    is_inside = (context < close[:, None]) & (context != triggers[:, None])
    context = np.where(is_inside, context, triggers[:, None])
    return {
        "triggers": triggers,
        "real": np.ones(len(triggers), np.float32),
        "sentences": sentences,
        "stems": words.stems[triggers],
        "prefixes": words.prefixes[triggers],
        "vectors": wordpieces.vectors(words.pieces[words.first_piece[triggers]]),
        "context": context,
        "context_stems": _recurring(words.stems[context], sentences),
        "ties": _ties(group.text.heads, triggers[:, None], context) * is_inside,
    }


def _recurring(stems: Ints, sentences: Ints) -> Ints:
    """Numbers the stems from 1. Most are in one sentence alone, tie no others and get 0."""
    _, first, numbers = np.unique(stems, return_index=True, return_inverse=True)
    elsewhere = sentences[:, None] != sentences[first // stems.shape[1]][numbers]
    recurs = np.bincount(numbers[elsewhere], minlength=len(first)) > 0
    return (recurs.cumsum() * recurs)[numbers]


def _ties(heads: Ints, trigger: Ints, context: Ints) -> Ints:
    """How a word hangs on the trigger in the parse. 0 is kept for padding, 1 is any other way."""
    parent, grandparent, governor = heads[context], heads[heads[context]], heads[trigger]
    ties = [
        parent == trigger,
        grandparent == trigger,
        heads[grandparent] == trigger,
        context == governor,
        parent == governor,
        grandparent == governor,
    ]
    return np.select(ties, list(range(2, N_TIES)), 1)
