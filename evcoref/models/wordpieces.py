"""An encoder's word pieces and their frozen vectors. Both shipped models share one table."""

from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer

from evcoref.analysis import Floats, Ints
from evcoref.models.folder import SHIPPED

SHARED_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
SHARED_TABLE = SHIPPED / "wordpieces"
MOST_PIECES_A_WORD = 8


class WordPieces:
    def __init__(self, folder: Path = SHARED_TABLE) -> None:
        self._folder = folder
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.delimiters = self.tokenizer.encode("").ids  # [CLS] and [SEP], or their like
        self.ids = lru_cache(maxsize=200_000)(self._ids)
        self.blend = lru_cache(maxsize=20_000)(self._blend)

    def _ids(self, word: str) -> tuple[int, ...]:
        """At least one piece, even for a word that the tokenizer drops as invisible."""
        # The space makes byte-level tokenizers see the start of a word.
        ids = self.tokenizer.encode(f" {word}", add_special_tokens=False).ids
        return tuple(ids[:MOST_PIECES_A_WORD]) or self.ids("_")

    @cached_property
    def _table(self) -> dict[str, np.ndarray]:
        return load_file(self._folder / "table.safetensors")

    def vectors(self, ids: Ints) -> Floats:
        return self._table["values"][ids] * self._table["scales"][ids]

    def _blend(self, ids: tuple[int, ...]) -> Floats:
        """The sum of some pieces' vectors, scaled to about the length of one."""
        return self.vectors(np.array(ids)).sum(0) / len(ids) ** 0.5


def write_table(folder: Path, tokenizer: Tokenizer, table: Floats) -> None:
    """Store the vectors as int8, with a scale for each row."""
    folder.mkdir(parents=True, exist_ok=True)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    scales = np.maximum(np.abs(table).max(axis=1, keepdims=True), 1e-8) / 127
    values = np.round(table / scales).astype(np.int8)
    save_file({"values": values, "scales": scales.astype(np.float32)}, folder / "table.safetensors")
