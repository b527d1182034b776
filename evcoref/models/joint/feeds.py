"""The arrays that each network takes, built alike for training and for inference."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from evcoref.analysis import Ints
from evcoref.models.joint.words import Words
from evcoref.models.wordpieces import WordPieces

WINDOW_PIECES = 128
PRONOUN_REACH = 80
CONTEXT_WORDS = 40
N_TIES = 8

Feed = dict[str, Any]


@dataclass(frozen=True)
class Window:
    """Whole sentences that the encoder reads together."""

    words: Words
    start: int
    end: int

    @property
    def piece_range(self) -> slice:
        return slice(self.words.first_piece[self.start], self.words.first_piece[self.end])

    @property
    def n_pieces(self) -> int:
        return int(self.piece_range.stop - self.piece_range.start) + 2


def split_windows(words: Words, size: int = WINDOW_PIECES) -> Iterator[Window]:
    edges = [*words.sentence_starts.tolist(), len(words)]
    start = 0
    for sentence_start, sentence_end in pairwise(edges):
        if sentence_start > start and Window(words, start, sentence_end).n_pieces > size:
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
    opening, closing = wordpieces.delimiters
    ids, shapes, first, last, sentences = [], [], [], [], []
    for window in windows:
        words, span = window.words, slice(window.start, window.end)
        edges = words.first_piece[window.start : window.end + 1] - window.piece_range.start + 1
        ids.append(np.concatenate([[opening], words.pieces[window.piece_range], [closing]]))
        shapes.append(np.zeros(window.n_pieces, np.int64))
        shapes[-1][edges[:-1]] = words.shapes[span]
        first.append(edges[:-1])
        last.append(edges[1:] - 1)
        sentences.append(words.sentences[span])
    pieces = padded(ids, -1, multiple)
    row_starts = np.arange(len(windows))[:, None] * pieces.shape[1]
    sentence_grid = padded(sentences, -1, multiple)
    return {
        "vectors": wordpieces.vectors(pieces),
        "shapes": padded(shapes, 0, multiple),
        "first": padded(first, 0, multiple) + row_starts,
        "last": padded(last, 0, multiple) + row_starts,
        "sentences": sentence_grid,
        "real_words": np.flatnonzero(sentence_grid >= 0),
        "real_pieces": pieces >= 0,
    }


def pronoun_feed(words: Words, offset: int) -> Feed:
    """Each it, this and that beside the words before it. `offset` is the first word's state."""
    pronouns = np.flatnonzero(words.is_pronoun)
    before = pronouns[:, None] - np.arange(1, PRONOUN_REACH + 1)
    candidates = np.maximum(before, 0)
    distance = words.sentences[pronouns, None] - words.sentences[candidates]
    return {
        "pronouns": pronouns + offset,
        "candidates": candidates + offset,
        "sentence_distance": np.where(before < 0, -1, np.minimum(distance, 4)),
    }


@dataclass(frozen=True)
class Group:
    """Triggers of one text that are compared with each other."""

    words: Words
    offset: int
    heads: Ints  # of every word; a root is its own head
    triggers: Ints


def chain_feed(groups: Sequence[Group], wordpieces: WordPieces, multiple: int = 1) -> Feed:
    rows = [_group_rows(group, wordpieces) for group in groups]
    feed = {name: padded([row[name] for row in rows], 0, multiple) for name in rows[0]}
    size = feed["triggers"].shape[1]
    second, first = np.tril_indices(size, -1)
    pair_at = np.zeros((size, size), np.int64)
    pair_at[first, second] = pair_at[second, first] = np.arange(len(first))
    vocabulary = np.zeros(-(-(feed["context_stems"].max() + 1) // 32) * 32, np.float32)
    return {**feed, "first": first, "second": second, "pair_at": pair_at, "vocabulary": vocabulary}


def _group_rows(group: Group, wordpieces: WordPieces) -> Feed:
    words, triggers = group.words, group.triggers
    sentences = words.sentences[triggers]
    opening = words.sentences.searchsorted(sentences)
    close = words.sentences.searchsorted(sentences, "right")
    start = np.maximum(opening, np.minimum(triggers - CONTEXT_WORDS // 2, close - CONTEXT_WORDS))
    context = start[:, None] + np.arange(CONTEXT_WORDS)
    is_inside = (context < close[:, None]) & (context != triggers[:, None])
    context = np.where(is_inside, context, triggers[:, None])
    return {
        "triggers": triggers + group.offset,
        "real": np.ones(len(triggers), np.float32),
        "sentences": sentences,
        "stems": words.stems[triggers],
        "prefixes": words.prefixes[triggers],
        "vectors": wordpieces.vectors(words.pieces[words.first_piece[triggers]]),
        "context": context + group.offset,
        "context_stems": np.unique(words.stems[context], return_inverse=True)[1],
        "ties": _ties(group.heads, triggers[:, None], context) * is_inside,
    }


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
