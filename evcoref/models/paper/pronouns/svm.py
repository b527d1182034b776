"""The trained SVM: its support trees, and the choice of an antecedent or of none."""

import gzip
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy.special import expit

from evcoref.models.paper.pronouns.discourse import Discourse
from evcoref.models.paper.pronouns.kernel import TreeIndex
from evcoref.models.paper.pronouns.trees import Expansion, Tree, tree_from_json

SVM_FILE = "pronouns.json.gz"


@dataclass(frozen=True)
class Link:
    pronoun: int
    antecedent: int  # a word, like `pronoun`
    confidence: float


@dataclass(frozen=True, kw_only=True)
class PronounSvm:
    """Its score is the log-odds that a pronoun's best candidate is the antecedent."""

    trees: Sequence[Tree]
    weights: Sequence[float]
    bias: float
    threshold: float

    @classmethod
    def read(cls, folder: Path) -> "PronounSvm":
        stored = json.loads(gzip.decompress((folder / SVM_FILE).read_bytes()))
        return cls(**stored | {"trees": [tree_from_json(tree) for tree in stored["trees"]]})

    def write(self, folder: Path) -> None:
        content = json.dumps(asdict(self), separators=(",", ":")).encode()
        (folder / SVM_FILE).write_bytes(gzip.compress(content, mtime=0))

    def resolve(self, discourse: Discourse) -> list[Link]:
        links = []
        for anaphor in discourse.anaphors:
            trees = [discourse.tree(anaphor, c, Expansion.SYSTEM) for c in anaphor.candidates]
            scores = [self.score(tree) for tree in trees]
            if scores and max(scores) > self.threshold:
                best = anaphor.candidates[np.argmax(scores)]
                links.append(Link(anaphor.word, best.head, float(expit(max(scores)))))
        return links

    def score(self, tree: Tree) -> float:
        return float(self._index.kernel(tree) @ self._weights) + self.bias

    @cached_property
    def _index(self) -> TreeIndex:
        return TreeIndex(self.trees)

    @cached_property
    def _weights(self) -> np.ndarray:
        return np.array(self.weights)
