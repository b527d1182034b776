"""The joint model's loss on a batch of examples: a weighted sum over its tasks."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from evcoref.analysis import Ints
from evcoref.models.joint.feeds import Window, padded, split_windows, word_feed
from evcoref.models.joint.networks import Networks
from evcoref.models.joint.word_network import WordScores, rows
from evcoref.models.wordpieces import WordPieces
from evcoref.training.joint.event_losses import EncodedExample, event_losses, summed_entropy
from evcoref.training.joint.examples import UNLABELLED, Example

WEIGHTS = {
    "tags": 0.15, "arcs": 0.3, "relations": 0.2, "triggers": 1.0, "types": 1.2, "realis": 0.5,
    "ranking": 1.5, "pairs": 0.5, "topics": 0.1, "pronouns": 3.0,
}  # fmt: skip
_HIDDEN_WORDS = 0.1
_WINDOWS_A_CALL = 8


@dataclass(frozen=True)
class _Placed:
    window: Window
    example: Example
    offset: int  # of the window's first word, in the batch


def batch_losses(
    networks: Networks, batch: Sequence[Example], wordpieces: WordPieces, rng: np.random.Generator
) -> dict[str, Tensor]:
    offsets = np.cumsum([0, *(len(example.words) for example in batch)]).tolist()
    placed = [
        _Placed(window, example, offset + window.start)
        for example, offset in zip(batch, offsets, strict=False)
        for window in split_windows(example.words, int(rng.integers(80, 145)))
    ]
    placed.sort(key=lambda item: len(item.window))
    found: defaultdict[str, list[Tensor]] = defaultdict(list)
    parts = []
    for numbers in np.array_split(range(len(placed)), -(-len(placed) // _WINDOWS_A_CALL)):
        call = [placed[number] for number in numbers]
        feed = word_feed([item.window for item in call], wordpieces, multiple=8)
        feed["vectors"] *= rng.random((*feed["shapes"].shape, 1)) > _HIDDEN_WORDS
        scores = networks.words.score(**networks.tensors(feed))
        for name, loss in _syntax_losses(networks, scores, call).items():
            found[name].append(loss)
        steps = scores.arcs.argmax(-1).cpu() - torch.arange(scores.arcs.shape[1])
        parts.append((*scores[:2], scores.triggers, steps.flatten()[feed["real_words"]]))

    places = [np.arange(len(p.window)) + p.offset for p in placed]
    order = torch.as_tensor(np.concatenate(places).argsort())
    columns = [torch.cat(column) for column in zip(*parts, strict=True)]
    by_example = [rows(c, order.to(c.device)).split(np.diff(offsets).tolist()) for c in columns]
    for example, states, topics, triggers, steps in zip(batch, *by_example, strict=True):
        heads = np.arange(len(steps)) + steps.numpy()
        encoded = EncodedExample(example, states, topics.float(), triggers.float(), heads)
        for name, loss in event_losses(networks, encoded, wordpieces, rng):
            found[name].append(loss)
    return {name: torch.stack(losses).sum() for name, losses in found.items()}


def _syntax_losses(
    networks: Networks, scores: WordScores, call: Sequence[_Placed]
) -> dict[str, Tensor]:
    tags, heads, relations = zip(*map(_syntax_targets, call), strict=True)
    grid = torch.as_tensor(padded(heads, UNLABELLED, 8), device=scores.arcs.device)
    labels = networks.words.relations(scores.label_sides, grid.clamp(min=0)[..., None])
    return {
        "tags": summed_entropy(scores.tags, np.concatenate(tags)),
        "arcs": functional.cross_entropy(
            scores.arcs.flatten(0, 1).float(), grid.flatten(), reduction="sum"
        ),
        "relations": summed_entropy(labels.flatten(0, 2), padded(relations, UNLABELLED, 8).ravel()),
    }


def _syntax_targets(item: _Placed) -> tuple[Ints, Ints, Ints]:
    start, end, syntax = item.window.start, item.window.end, item.example.syntax
    if syntax is None:
        none = np.full(end - start, UNLABELLED)
        return none, none, none
    heads = syntax.heads[start:end]
    in_window = np.where(heads == UNLABELLED, UNLABELLED, heads - start)
    return syntax.tags[start:end], in_window, syntax.relations[start:end]
