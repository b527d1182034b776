"""Train the ten mention classifiers (Choubey & Huang, 5.2)."""

from collections import Counter, OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim import SGD, Adam, AdamW, Optimizer, RMSprop

from evcoref.analysis import EVENT_TYPES, REALIS
from evcoref.corpus import GoldMention
from evcoref.models.paper.mention_features import indicators, mention_inputs
from evcoref.models.paper.networks import N_CLASSES, N_OUTPUTS
from evcoref.models.paper.scorer import Words, numbered
from evcoref.models.paper.syntax import dependents, open_class_words, words_in
from evcoref.models.paper.vectors import WordVectors
from evcoref.training.paper.descent import (
    Descent,
    fast_precision,
    fast_type,
    shuffled_batches,
    steps_an_epoch,
)
from evcoref.training.paper.examples import Example

N_INDICATORS = 900


@dataclass(frozen=True)
class Member:
    widths: tuple[int, int]
    dropout: float
    optimiser: Callable[..., Optimizer]
    share_of_epochs: float

    def network(self, n_features: int) -> nn.Module:
        first, second = self.widths
        layers = OrderedDict(
            input=nn.Linear(n_features, first),
            relu=nn.ReLU(),
            dropout=nn.Dropout(self.dropout),
            hidden=nn.Linear(first, second),
            tanh=nn.Tanh(),
            output=nn.Linear(second, N_OUTPUTS),
        )
        return nn.Sequential(layers)


MEMBERS = (
    Member((128, 64), 0.20, partial(AdamW, lr=3e-3, weight_decay=0.1, fused=True), 1.0),
    Member((128, 96), 0.30, partial(AdamW, lr=4e-3, weight_decay=0.05, fused=True), 1.0),
    Member((128, 48), 0.15, partial(Adam, lr=2e-3, fused=True), 0.8),
    Member((128, 80), 0.25, partial(RMSprop, lr=2e-3), 0.8),
    Member((112, 64), 0.20, partial(AdamW, lr=5e-3, weight_decay=0.1, fused=True), 1.0),
    Member((112, 96), 0.10, partial(SGD, lr=0.15, momentum=0.9, fused=True), 1.0),
    Member((112, 48), 0.25, partial(Adam, lr=3e-3, fused=True), 1.0),
    Member((96, 64), 0.10, partial(AdamW, lr=4e-3, weight_decay=0.2, fused=True), 1.0),
    Member((96, 96), 0.15, partial(RMSprop, lr=3e-3), 0.8),
    Member((96, 80), 0.20, partial(SGD, lr=0.25, momentum=0.9, fused=True), 1.0),
)


def train_mentions(
    examples: Sequence[Example], vectors: WordVectors, epochs: int
) -> tuple[list[str], dict[str, Tensor]]:
    """The indicators' names, and the members' weights. The members share their batches."""
    documents = [(example.parse, _labelled_words(example)) for example in examples]
    names = _commonest_indicators(documents)
    inputs = mention_inputs(documents, vectors, numbered(names))
    mentions = [
        e.triggers.get(w) for e, (_, ws) in zip(examples, documents, strict=True) for w in ws
    ]
    allowed = torch.as_tensor(np.array([_allowed_outputs(mention) for mention in mentions]))
    n_features = inputs.features(torch.arange(1)).shape[1]
    networks = nn.ModuleList(member.network(n_features) for member in MEMBERS)
    steps = epochs * steps_an_epoch(len(inputs))
    learners = [
        (network, Descent.of(m.optimiser(network.parameters()), int(steps * m.share_of_epochs)))
        for m, network in zip(MEMBERS, networks, strict=True)
    ]
    for _, rows in zip(range(steps), shuffled_batches(len(inputs)), strict=False):
        features = inputs.features(rows).to(fast_type())
        for network, descent in learners:
            if not descent.is_finished:
                descent.step(_loss(network, features, allowed[rows]))
    return names, networks.state_dict()


def _loss(network: nn.Module, features: Tensor, allowed: Tensor) -> Tensor:
    """For each softmax, minus the log of the probability of what the label allows."""
    with fast_precision():
        logits = network(features).float()
    classes, realis = (
        part.logsumexp(dim=1) - part.masked_fill(~mask, -torch.inf).logsumexp(dim=1)
        for part, mask in zip(logits.split(N_CLASSES, 1), allowed.split(N_CLASSES, 1), strict=True)
    )
    return (classes + realis).mean()


def _allowed_outputs(mention: GoldMention | None) -> list[bool]:
    """A type or a realis that is not labelled may be any."""
    if mention is None:
        return [*(False for _ in EVENT_TYPES), True, *(True for _ in REALIS)]
    return [*_allowed(mention.type, EVENT_TYPES), False, *_allowed(mention.realis, REALIS)]


def _allowed(label: str | None, labels: Sequence[str]) -> list[bool]:
    return [label == other or label not in labels for other in labels]


def _labelled_words(example: Example) -> list[int]:
    inside = {word for span in example.gold.annotated for word in words_in(example.parse, span)}
    return sorted(inside.intersection(open_class_words(example.parse)).union(example.triggers))


def _commonest_indicators(documents: Sequence[Words]) -> list[str]:
    counts: Counter[str] = Counter()
    for parse, words in documents:
        below = dependents(parse)
        counts.update(name for word in words for name in indicators(parse, word, below))
    return [name for name, _ in counts.most_common(N_INDICATORS)]
