"""Static word vectors: the shared word-piece table, projected, or a table in GloVe's format."""

import json
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import numpy as np

from evcoref.analysis import Floats
from evcoref.models.paper.storage import read_arrays
from evcoref.models.wordpieces import WordPieces

VECTORS_FILE = "vectors.safetensors"
WORDS_FILE = "words.json"


class WordVectors:
    """A unit vector for each word in lower case, and zeros for "" and for unknown words."""

    def __init__(self, folder: Path) -> None:
        self._arrays = read_arrays(folder / VECTORS_FILE)
        if "table" in self._arrays:
            words = json.loads((folder / WORDS_FILE).read_bytes())
            self._rows = {word: row for row, word in enumerate(words)}
            self.size = self._arrays["table"].shape[1]
            self._look_up = self._from_table
        else:
            self._pieces = WordPieces()
            self.size = len(self._arrays["projection"])
            self._look_up = self._from_pieces
        self._unit = lru_cache(maxsize=50_000)(self._unit_vector)

    def __call__(self, words: Iterable[str]) -> Floats:
        rows = [self._unit(word.lower()) for word in words]
        return np.array(rows, dtype=np.float32).reshape(-1, self.size)

    def _unit_vector(self, word: str) -> Floats:
        return unit_rows(self._look_up(word) if word else np.zeros(self.size, np.float32))

    def _from_table(self, word: str) -> Floats:
        row = self._rows.get(word)
        return np.zeros(self.size, np.float32) if row is None else self._arrays["table"][row]

    def _from_pieces(self, word: str) -> Floats:
        mean = self._pieces.vectors(np.array(self._pieces.ids(word))).mean(axis=0)
        return self._arrays["projection"] @ (mean - self._arrays["centre"])


class Vocabulary(dict[str, int]):
    """Numbers words as it meets them. Number 0 is no word."""

    def __init__(self) -> None:
        super().__init__({"": 0})

    def __missing__(self, word: str) -> int:
        self[word] = len(self)
        return self[word]

    def padded(self, words: Iterable[str], size: int) -> list[int]:
        return padded([self[word] for word in words], size)


def padded(numbers: list[int], size: int) -> list[int]:
    return (numbers + [0] * size)[:size]


def unit_rows(rows: Floats, *, negligible: float = 1e-12) -> Floats:
    lengths = np.linalg.norm(rows, axis=-1, keepdims=True)
    return np.divide(rows, lengths, out=np.zeros_like(rows), where=lengths > negligible)
