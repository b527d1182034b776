"""Where two mentions stand and what surrounds them. The paper's pair classifier has none of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from evcoref.analysis import Floats, Parse
from evcoref.models.paper.syntax import OPEN_CLASSES, dependents
from evcoref.models.paper.vectors import WordVectors, unit_rows

_DISTANCES = (0, 1, 2, 4, 8)
_MARKERS = (
    {"the"},
    {"a", "another", "any", "some", "no"},
    {"this", "that", "these", "those"},
    {"will", "would", "could", "may", "might", "should", "can", "must", "to", "if"},
    {"not", "never"},
)


@dataclass(frozen=True, kw_only=True)
class Setting:
    """A row a mention."""

    sentences: Tensor
    surroundings: Tensor  # unit vectors: of the rest of the sentence, the phrase, the governor
    marks: Tensor

    @classmethod
    def of(
        cls, documents: Sequence[tuple[Parse, Sequence[int]]], vectors: WordVectors, device: str
    ) -> "Setting":
        sentences, surroundings, marks = [], [], []
        for parse, words in documents:
            below = dependents(parse)
            sentences += [parse.sentences[word] for word in words]
            surroundings += _surroundings(parse, words, below, vectors)
            marks += [_marks(parse, word, below[word]) for word in words]
        return cls(
            sentences=torch.as_tensor(np.array(sentences, dtype=int), device=device),
            surroundings=torch.as_tensor(np.array(surroundings), device=device),
            marks=torch.as_tensor(np.array(marks, dtype=np.float32), device=device),
        )

    def comparison(self, first: Tensor, second: Tensor) -> Tensor:
        cosines = (self.surroundings[first] * self.surroundings[second]).sum(dim=2)
        distance = self.sentences[second] - self.sentences[first]
        apart = torch.stack([distance > limit for limit in _DISTANCES], dim=1)
        return torch.cat([2 * cosines, apart / 2, self.marks[first] / 2, self.marks[second] / 2], 1)


def _surroundings(
    parse: Parse, words: Sequence[int], below: Sequence[Sequence[int]], vectors: WordVectors
) -> list[Floats]:
    is_content = [upos in OPEN_CLASSES or upos == "NUM" for upos in parse.upos]
    content = vectors(
        lemma if ok else "" for lemma, ok in zip(parse.lemmas, is_content, strict=True)
    )
    sentences = np.zeros((parse.n_sentences, vectors.size), dtype=np.float32)
    np.add.at(sentences, parse.sentences, content)
    found = []
    for word in words:
        phrase = [*below[word], *(further for near in below[word] for further in below[near])]
        governor = content[parse.heads[word]] * (parse.heads[word] >= 0)
        rest = sentences[parse.sentences[word]] - content[word]
        found.append(unit_rows(np.array([rest, content[phrase].sum(axis=0), governor])))
    return found


def _marks(parse: Parse, word: int, below: Sequence[int]) -> list[bool]:
    lemmas = {parse.lemmas[other] for other in below}
    return [
        *(not lemmas.isdisjoint(markers) for markers in _MARKERS),
        *(parse.sentences[word] == opening for opening in (0, 1)),
        parse.relations[word] == "root",
        parse.relations[word] in ("compound", "amod"),
    ]
