"""Stanza's work, kept on disk: a training that is stopped or repeated parses nothing twice."""

import hashlib
import json
import sqlite3
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_cache_path

from evcoref.analysis import Parse
from evcoref.models.paper.parser import Parser
from evcoref.models.paper.pronouns.trees import Tagged, Tree, tree_from_json
from evcoref.models.paper.stanza_models import stanza_fingerprint

# Raise it whenever `Parser` would give another result from the same models.
CACHE_VERSION = 1
SENTENCES_A_BATCH = 500

_ARRAYS = ("starts", "ends", "sentences", "heads")


class CachedParser:
    def __init__(self, folder: Path | None = None, stanza: str | None = None) -> None:
        folder = folder or user_cache_path("evcoref")
        folder.mkdir(parents=True, exist_ok=True)
        file = folder / f"parses-{CACHE_VERSION}-{stanza_fingerprint(stanza)}.sqlite"
        self._database = sqlite3.connect(file, timeout=60, isolation_level=None)
        self._execute("PRAGMA journal_mode = WAL")
        self._execute("PRAGMA synchronous = NORMAL")
        self._parser = Parser(stanza)
        self._execute("CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, value TEXT)")

    def close(self) -> None:
        self._database.close()

    def parse(self, text: str) -> Parse:
        stored = self._get(text)
        if stored is None:
            parse = self._parser.parse(text)
            self._put(text, asdict(parse))
            return parse
        return Parse(**stored | {name: np.array(stored[name], dtype=int) for name in _ARRAYS})

    def constituents(self, sentences: Sequence[Tagged]) -> list[Tree]:
        missing = sorted((s for s in sentences if self._get(s) is None), key=len)
        for start in range(0, len(missing), SENTENCES_A_BATCH):
            batch = missing[start : start + SENTENCES_A_BATCH]
            for sentence, tree in zip(batch, self._parser.constituents(batch), strict=True):
                self._put(sentence, tree)
        return [tree_from_json(self._get(sentence)) for sentence in sentences]

    def _get(self, source: Any) -> Any:
        rows = self._execute("SELECT value FROM results WHERE key = ?", _key(source))
        return json.loads(rows[0][0]) if rows else None

    def _put(self, source: Any, result: Any) -> None:
        value = json.dumps(result, default=np.ndarray.tolist)
        self._execute("INSERT OR REPLACE INTO results VALUES (?, ?)", _key(source), value)

    def _execute(self, statement: str, *values: Any) -> list[Any]:
        return self._database.execute(statement, values).fetchall()


def _key(source: Any) -> bytes:
    return hashlib.sha256(json.dumps(source).encode()).digest()
