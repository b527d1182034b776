"""What the mention classifiers see of a word (Choubey & Huang, 5.2)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from evcoref.analysis import Parse
from evcoref.models.paper.syntax import OPEN_CLASSES, dependents, open_class_words, plain_form
from evcoref.models.paper.vectors import Vocabulary, WordVectors, padded, unit_rows

CONTEXT = (-2, -1, 1, 2)
MOST_DEPENDENTS = 8
MOST_INDICATORS = 48
CONTEXT_DIMENSIONS = 100

# Dependents whose lemma tells realis, or an act from a thing: will, not, if, during, the.
_FUNCTION_WORDS = ("aux", "mark", "case", "det", "advmod", "compound:prt")


@dataclass(frozen=True, kw_only=True)
class MentionInputs:
    """Numbers, a row a word, that become feature vectors one batch at a time."""

    table: Tensor  # a vector for each word number
    words: Tensor  # the lemma, the form, the governor and the dependents
    topics: Tensor  # a vector for each document
    documents: Tensor
    indicators: Tensor  # counted from 1
    n_indicators: int

    def __len__(self) -> int:
        return len(self.words)

    def features(self, rows: Tensor) -> Tensor:
        lemma, form = self.table[self.words[rows, :2]].unbind(dim=1)
        others = self.table[:, :CONTEXT_DIMENSIONS][self.words[rows, 2:]]
        topic = self.topics[self.documents[rows]]
        dense = [lemma, (form - lemma).abs(), others[:, 0], others[:, 1:].sum(dim=1) / 2, topic]
        one_hot = lemma.new_zeros(len(rows), self.n_indicators + 1)
        return torch.cat([*dense, one_hot.scatter_(1, self.indicators[rows], 1.0)[:, 1:]], dim=1)


def mention_inputs(
    documents: Sequence[tuple[Parse, Sequence[int]]],
    vectors: WordVectors,
    known: Mapping[str, int],
    device: str = "cpu",
) -> MentionInputs:
    """For the given words of each parse. `known` numbers the indicators, from 1."""
    vocabulary, words, found = Vocabulary(), [], []
    for parse, chosen in documents:
        below = dependents(parse)
        for word in chosen:
            words.append(vocabulary.padded(_related(parse, word, below), 3 + MOST_DEPENDENTS))
            numbers = [known[name] for name in indicators(parse, word, below) if name in known]
            found.append(padded(numbers, MOST_INDICATORS))
    topics = unit_rows(np.array([_topic(parse, vectors) for parse, _ in documents]))
    sizes = [len(chosen) for _, chosen in documents]
    scale = vectors.size**0.5 / 2  # so that vectors and indicators weigh alike
    return MentionInputs(
        table=torch.as_tensor(vectors(vocabulary) * scale, device=device),
        words=torch.as_tensor(np.array(words, dtype=int), device=device),
        topics=torch.as_tensor(topics[:, :CONTEXT_DIMENSIONS] * scale / 2, device=device),
        documents=torch.as_tensor(np.repeat(np.arange(len(sizes)), sizes), device=device),
        indicators=torch.as_tensor(np.array(found, dtype=int), device=device),
        n_indicators=len(known),
    )


def indicators(parse: Parse, word: int, below: Sequence[Sequence[int]]) -> Iterator[str]:
    form, head = plain_form(parse, word), int(parse.heads[word])
    yield from _tags("word", parse, word)
    yield f"prefix={form[:2].lower()}"
    yield from (f"suffix={form[-size:].lower()}" for size in (2, 3))
    yield f"capital={form[:1].isupper()} headline={parse.sentences[word] == 0}"
    for step in CONTEXT:
        near = word + step
        if 0 <= near < len(parse.upos) and parse.sentences[near] == parse.sentences[word]:
            yield from _tags(f"{step:+}", parse, near)
    if head >= 0:
        yield from _tags("governor", parse, head)
        yield from (f"governor's {cue}" for cue in _cues(parse, below[head][:MOST_DEPENDENTS]))
    yield from _cues(parse, below[word][:MOST_DEPENDENTS])
    for dependent in below[word][:MOST_DEPENDENTS]:
        yield from _tags("modifier", parse, dependent)


def _tags(role: str, parse: Parse, word: int) -> tuple[str, str]:
    return f"{role} pos={parse.xpos[word]}", f"{role} relation={parse.relations[word]}"


def _cues(parse: Parse, words: Sequence[int]) -> list[str]:
    return [
        f"cue={parse.lemmas[w]}" for w in words if parse.relations[w].startswith(_FUNCTION_WORDS)
    ]


def _related(parse: Parse, word: int, below: Sequence[Sequence[int]]) -> list[str]:
    head = int(parse.heads[word])
    modifiers = [parse.lemmas[other] for other in below[word] if parse.upos[other] in OPEN_CLASSES]
    governor = parse.lemmas[head] if head >= 0 else ""
    return [parse.lemmas[word], plain_form(parse, word).lower(), governor, *modifiers]


def _topic(parse: Parse, vectors: WordVectors) -> np.ndarray:
    return vectors(parse.lemmas[word] for word in open_class_words(parse)).sum(axis=0)
