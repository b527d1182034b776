"""Runs the word network over the windows of some texts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np

from evcoref.analysis import Floats, Ints
from evcoref.models.joint.backend import Backend
from evcoref.models.joint.feeds import split_windows, word_feed
from evcoref.models.joint.words import Words
from evcoref.models.wordpieces import WordPieces

Item = TypeVar("Item")


@dataclass(frozen=True)
class WordFindings:
    """One row a word. The last three have a column for each of its likeliest heads."""

    topics: Floats
    tags: Ints
    triggers: Floats
    steps_to_head: Ints
    head_odds: Floats
    relations: Ints


def calls(items: Sequence[Item], size: Callable[[Item], int], budget: int) -> Iterator[list[Item]]:
    """Runs of items that fit the budget when padded to the largest. One item always fits."""
    call: list[Item] = []
    largest = 0
    for item in items:
        largest = max(largest, size(item))
        if call and largest * (len(call) + 1) > budget:
            yield call
            call, largest = [], size(item)
        call.append(item)
    if call:
        yield call


def encode(
    backend: Backend, wordpieces: WordPieces, batch: Sequence[Words]
) -> tuple[Any, list[WordFindings]]:
    """The states of all words, end to end and still on the device, and each text's findings."""
    windows = [window for words in batch for window in split_windows(words)]
    outputs = [
        backend.run("words", word_feed(call, wordpieces))
        for call in calls(windows, len, backend.words_a_call)
    ]
    states, *columns = (backend.join(column) for column in zip(*outputs, strict=True))
    arrays = [backend.fetch(column) for column in columns]
    edges = np.cumsum([0, *map(len, batch)])
    return states, [WordFindings(*(array[a:b] for array in arrays)) for a, b in pairwise(edges)]
