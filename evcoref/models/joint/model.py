"""The joint model behind the interface that the job uses."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from evcoref.analysis import Analysis, Parse, Span
from evcoref.models.folder import read_settings
from evcoref.models.joint.backend import OnnxBackend
from evcoref.models.joint.encoding import calls
from evcoref.models.joint.inference import Findings, Inference, Thresholds
from evcoref.models.joint.lemmas import lemma
from evcoref.models.joint.trees import NO_CHOICE, choose_heads
from evcoref.models.joint.words import WordReader, Words
from evcoref.models.wordpieces import SHARED_TABLE, WordPieces

OWN_TABLE = "wordpieces"
# One network reads a whole group before the next starts, which keeps its weights in the cache.
_WORDS_A_GROUP = 50_000


def load_wordpieces(path: Path, settings: dict[str, Any]) -> WordPieces:
    return WordPieces(path / OWN_TABLE if settings["own_table"] else SHARED_TABLE)


class JointModel:
    def __init__(self, path: Path, *, device: str = "cpu") -> None:
        self._path, self._device = path, device
        self._settings = read_settings(path)
        self._wordpieces = load_wordpieces(path, self._settings)
        self._read = WordReader(self._wordpieces)
        self._upos, self._xpos = np.array([tag.split() for tag in self._settings["tags"]], object).T
        names = ["dep" if name == "root" else name for name in self._settings["relations"]]
        self._relations = np.array(names, object)

    def prepare(self, text: str, mentions: Sequence[Span] | None = None) -> Words:
        return self._read(text, mentions)

    def infer(self, batch: Sequence[Words]) -> list[Findings | None]:
        """None for a text with no words."""
        worded = [words for words in batch if len(words)]
        found = iter(self._infer(worded) if worded else ())
        return [next(found) if len(words) else None for words in batch]

    @cached_property
    def _infer(self) -> Callable[[Sequence[Words]], list[Findings]]:
        thresholds = Thresholds(**self._settings["thresholds"])
        if self._device == "cpu":
            infer = Inference(OnnxBackend(self._path), self._wordpieces, thresholds)
            return lambda batch: [
                found for group in calls(batch, len, _WORDS_A_GROUP) for found in infer(group)
            ]

        from evcoref.models.joint.torch_backend import TorchBackend

        backend = TorchBackend(self._path, self._settings, self._device)
        return partial(backend.halving, Inference(backend, self._wordpieces, thresholds))

    def finish(self, prepared: Words, inferred: Findings | None) -> Analysis:
        if inferred is None:
            return Analysis.of_no_words(prepared.text)
        return Analysis(
            parse=self._parse(prepared, inferred),
            triggers=inferred.triggers,
            pairs=inferred.pairs,
            sentence_vectors=inferred.words.topics,
            pronouns=inferred.pronouns,
        )

    def _parse(self, words: Words, inferred: Findings) -> Parse:
        found, places = inferred.words, np.arange(len(words))
        options = places[:, None] + found.steps_to_head
        heads, choices = choose_heads(words.sentences, options, found.head_odds)
        relations = self._relations[found.relations[places, choices]]
        relations[choices == NO_CHOICE] = "dep"
        relations[heads == places] = "root"
        xpos = self._xpos[found.tags].tolist()
        spelled = zip(words.starts.tolist(), words.ends.tolist(), xpos, strict=True)
        return Parse(
            text=words.text,
            starts=words.starts,
            ends=words.ends,
            sentences=words.sentences,
            lemmas=[lemma(words.text[start:end], tag) for start, end, tag in spelled],
            upos=self._upos[found.tags].tolist(),
            xpos=xpos,
            heads=np.where(heads == places, -1, heads),
            relations=relations.tolist(),
        )
