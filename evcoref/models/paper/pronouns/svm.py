"""The trained SVM: its support trees, and the choice of an antecedent or of none."""

import gzip
import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy.special import expit

from evcoref.analysis import Floats
from evcoref.models.paper.pronouns.anaphors import Anaphor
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
            scores = self.scores(discourse, anaphor)
            if len(scores) and scores.max() > self.threshold:
                best = anaphor.candidates[int(scores.argmax())]
                links.append(Link(anaphor.word, best.head, float(expit(scores.max()))))
        return links

    def scores(self, discourse: Discourse, anaphor: Anaphor) -> Floats:
        trees = (discourse.tree(anaphor, c, Expansion.SYSTEM) for c in anaphor.candidates)
        return np.array([self._weighted_sum(tree) + self.bias for tree in trees])

    @cached_property
    def _weighted_sum(self) -> Callable[[Tree], float]:
        return TreeIndex(self.trees).weighted_sum(np.array(self.weights))
