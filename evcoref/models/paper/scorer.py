"""The two networks, run over a batch of parsed documents."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from evcoref.analysis import Floats, Ints, PairScores, Parse, Triggers
from evcoref.models.folder import read_settings
from evcoref.models.pairs import candidate_pairs
from evcoref.models.paper import networks
from evcoref.models.paper.mention_features import mention_inputs
from evcoref.models.paper.networks import N_CLASSES, N_OUTPUTS, in_batches, read_weights
from evcoref.models.paper.pair_features import pair_inputs
from evcoref.models.paper.vectors import WordVectors

Words = tuple[Parse, Sequence[int]]


class Scorer:
    def __init__(self, folder: Path, vectors: WordVectors, device: str = "cpu") -> None:
        self._vectors, self._device = vectors, device
        self._indicators = numbered(read_settings(folder)["indicators"])
        self._ensemble = networks.MentionEnsemble(
            read_weights(folder / networks.MENTIONS_FILE, device)
        )
        self._pairs = networks.PairClassifier.of(read_weights(folder / networks.PAIRS_FILE, device))

    def classify(self, documents: Sequence[Words]) -> list[Triggers]:
        """Every given word as a trigger, whose confidence says whether it is one."""
        inputs = mention_inputs(documents, self._vectors, self._indicators, self._device)
        outputs = in_batches(
            lambda rows: self._ensemble(inputs.features(rows)), len(inputs), self._device
        )
        parts = _split(outputs.reshape(-1, N_OUTPUTS), [len(words) for _, words in documents])
        return [
            Triggers(
                words=np.array(words, dtype=int),
                types=part[:, : N_CLASSES - 1].argmax(axis=1),
                realis=part[:, N_CLASSES:].argmax(axis=1),
                confidence=(1 - part[:, N_CLASSES - 1]).clip(0, 1),
            )
            for (_, words), part in zip(documents, parts, strict=True)
        ]

    def score_pairs(self, documents: Sequence[Words]) -> list[PairScores]:
        inputs = pair_inputs(documents, self._vectors, self._device)
        pairs, joined = batch_pairs(documents)
        first, second = torch.as_tensor(joined, device=self._device)
        logits = in_batches(
            lambda rows: self._pairs(inputs, first[rows], second[rows]), len(first), self._device
        )
        parts = _split(logits, [len(earlier) for earlier, _ in pairs])
        return [
            PairScores(first=earlier, second=later, logits=part)
            for (earlier, later), part in zip(pairs, parts, strict=True)
        ]


def numbered(indicators: Sequence[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(indicators, start=1)}


def batch_pairs(documents: Sequence[Words]) -> tuple[list[tuple[Ints, Ints]], Ints]:
    """Each document's pairs, and all of them as two rows of positions in the whole batch."""
    pairs = [candidate_pairs([parse.lemmas[word] for word in words]) for parse, words in documents]
    offsets = np.cumsum([0, *(len(words) for _, words in documents)])
    return pairs, np.hstack([np.array(p) + at for p, at in zip(pairs, offsets, strict=False)])


def _split(rows: Floats, sizes: Sequence[int]) -> list[Floats]:
    return np.split(rows, np.cumsum(sizes)[:-1])
