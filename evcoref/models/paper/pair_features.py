"""What the pair classifier sees of two mentions (Choubey & Huang, 4.1)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from evcoref.analysis import Parse
from evcoref.models.paper.setting import Setting
from evcoref.models.paper.syntax import dependents, plain_form
from evcoref.models.paper.vectors import Vocabulary, WordVectors

SUFFIXES = (
    "te", "tor", "or", "ing", "cy", "id", "ed", "en", "er", "ee", "pt", "de", "on", "ion", "tion",
    "ation", "ction", "de", "ve", "ive", "ce", "se", "ty", "al", "ar", "ge", "nd", "ize", "ze",
    "it", "lt",
)  # fmt: skip
PREFIXES = ("re", "in", "at", "tr", "op")
TAGS = (
    "CC", "CD", "DT", "EX", "FW", "IN", "JJ", "JJR", "JJS", "LS", "MD", "NN", "NNP", "NNPS", "NNS",
    "PDT", "POS", "PRP", "PRP$", "RB", "RBR", "RBS", "RP", "SYM", "TO", "UH", "VB", "VBD", "VBG",
    "VBN", "VBP", "VBZ", "WDT", "WP", "WP$", "WRB", "$", ",", ".", ":", "``", "''", "-LRB-",
    "-RRB-", "HYPH", "NFP", "ADD",
)  # fmt: skip
# The last role holds every argument, so that "the mayor's arrest" meets "arrested the mayor".
_ROLES = (
    {"nsubj", "obl:agent", "nmod:poss"},
    {"obj", "nsubj:pass", "iobj"},
    {"obl", "nmod", "obl:unmarked", "nmod:unmarked", "obl:tmod"},
    {"compound", "amod", "nummod", "flat"},
    {"ccomp", "xcomp", "acl", "advcl"},
)
ROLES = (*_ROLES, set().union(*_ROLES))
MOST_A_ROLE = 5
_EMPHASIS = 4.0  # or these few numbers would be lost among the hundreds beside them


@dataclass(frozen=True, kw_only=True)
class PairInputs:
    """A row a mention. Features of pairs are made one batch at a time."""

    lemmas: Tensor  # unit vectors
    tags: Tensor
    affixes: Tensor
    arguments: Tensor  # lemma numbers by role
    setting: Setting

    def words(self, rows: Tensor) -> Tensor:
        return torch.cat([self.lemmas[rows] * self._scale, self.tags[rows]], dim=1)

    def comparison(self, first: Tensor, second: Tensor) -> Tensor:
        a, b = self.lemmas[first], self.lemmas[second]
        distances = torch.stack([(a - b).norm(dim=1), 1 - self.cosines(first, second)], dim=1)
        absolute = (a - b).abs() * self._scale
        shared = self._shared_arguments(first, second)
        few = torch.cat([distances, shared, self.setting.comparison(first, second)], dim=1)
        affixes = [self.affixes[first], self.affixes[second]]
        return torch.cat([*affixes, absolute, _EMPHASIS * few], dim=1)

    def cosines(self, first: Tensor, second: Tensor) -> Tensor:
        return (self.lemmas[first] * self.lemmas[second]).sum(dim=1)

    @property
    def _scale(self) -> float:
        return self.lemmas.shape[1] ** 0.5 / 2

    def _shared_arguments(self, first: Tensor, second: Tensor) -> Tensor:
        """For each role: 1 if they share a lemma, -1 if both fill it otherwise, else 0."""
        a, b = self.arguments[first], self.arguments[second]
        shared = ((a[..., None] == b[..., None, :]) & (a[..., None] > 0)).flatten(2).any(dim=2)
        return 2.0 * shared - 1.0 * ((a[..., 0] > 0) & (b[..., 0] > 0))


def pair_inputs(
    documents: Sequence[tuple[Parse, Sequence[int]]], vectors: WordVectors, device: str = "cpu"
) -> PairInputs:
    """For the given words of each parse, one document after another."""
    vocabulary, arguments = Vocabulary(), []
    for parse, words in documents:
        below = dependents(parse)
        arguments += [
            [vocabulary.padded(_fillers(parse, below[word], role), MOST_A_ROLE) for role in ROLES]
            for word in words
        ]
    mentions = [(parse, word) for parse, words in documents for word in words]
    tags = [[parse.xpos[word] == tag for tag in TAGS] for parse, word in mentions]
    affixes = [_affixes(plain_form(parse, word).lower()) for parse, word in mentions]
    return PairInputs(
        lemmas=torch.as_tensor(vectors(p.lemmas[word] for p, word in mentions), device=device),
        tags=torch.as_tensor(np.array(tags, dtype=np.float32), device=device),
        affixes=torch.as_tensor(np.array(affixes, dtype=np.float32), device=device),
        arguments=torch.as_tensor(np.array(arguments, dtype=int), device=device),
        setting=Setting.of(documents, vectors, device),
    )


def _affixes(form: str) -> list[bool]:
    return [*map(form.endswith, SUFFIXES), *map(form.startswith, PREFIXES)]


def _fillers(parse: Parse, below: Sequence[int], role: set[str]) -> list[str]:
    return [parse.lemmas[other] for other in below if parse.relations[other] in role]
