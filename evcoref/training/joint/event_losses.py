"""One example's losses on triggers, types, realis, links, sentence likeness and pronouns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from evcoref.analysis import EVENT_TYPES, REALIS, Ints
from evcoref.corpus import GoldDocument, GoldMention
from evcoref.models.joint.feeds import Encoded, Feed, Group, chain_feed, pronoun_feed
from evcoref.models.joint.networks import Networks
from evcoref.models.pairs import ALL_PAIRS_UP_TO
from evcoref.models.wordpieces import WordPieces
from evcoref.training.joint.examples import UNLABELLED, Example

_DROPPED_MENTIONS = 0.12
_PASS_WEIGHTS = 1.0, 0.2, 0.25  # final, draft, coarse
_OTHER_CONVENTION_WEIGHT = 0.4
_SMOOTHING = 0.03

Losses = Iterator[tuple[str, Tensor]]


@dataclass(frozen=True)
class EncodedExample:
    example: Example
    states: Tensor
    topics: Tensor
    triggers: Tensor
    heads: Ints

    @property
    def text(self) -> Encoded:
        return Encoded(self.example.words, 0, self.heads, self.triggers.sigmoid().numpy(force=True))


def summed_entropy(scores: Tensor, targets: Ints, smoothing: float = 0.0) -> Tensor:
    wanted = torch.as_tensor(targets, device=scores.device)
    return functional.cross_entropy(
        scores.float(), wanted, reduction="sum", label_smoothing=smoothing
    )


def _summed_binary(logits: Tensor, targets: np.ndarray, counted: np.ndarray) -> Tensor:
    wanted, weights = (logits.new_tensor(array) for array in (targets, counted))
    return functional.binary_cross_entropy_with_logits(logits, wanted, weights, reduction="sum")


def event_losses(
    networks: Networks, encoded: EncodedExample, wordpieces: WordPieces, rng: np.random.Generator
) -> Losses:
    words, gold = encoded.example.words, encoded.example.gold
    if gold is None:
        return
    odds = encoded.triggers.detach().cpu().numpy()
    spans = [(words.within(mention.span), mention) for mention in gold.mentions]
    mentions = {span[odds[span].argmax()]: mention for span, mention in spans if span}
    complete = np.zeros(len(words), bool)
    if encoded.example.follows_guideline:
        for span in gold.annotated:
            complete[words.within(span)] = True
        targets = np.isin(np.arange(len(words)), list(mentions))
        yield "triggers", _summed_binary(encoded.triggers, targets, complete)
        yield "topics", _topic_loss(encoded, mentions)
    if gold.pronouns is not None and words.is_pronoun.any():
        yield "pronouns", _pronoun_loss(networks, encoded, gold, mentions)

    # The model's own guesses join in, as they will when it runs.
    triggers = np.union1d(list(mentions), np.flatnonzero(odds > -0.5)).astype(np.int64)
    triggers = triggers[rng.random(len(triggers)) > _DROPPED_MENTIONS][:ALL_PAIRS_UP_TO]
    if mentions and len(triggers):
        feed = chain_feed([Group(encoded.text, triggers)], wordpieces)
        found = [mentions.get(word) for word in triggers.tolist()]
        yield from _chain_losses(networks, encoded, feed, found, complete[triggers])


def _chain_losses(
    networks: Networks,
    encoded: EncodedExample,
    feed: Feed,
    mentions: Sequence[GoldMention | None],
    complete: np.ndarray,
) -> Losses:
    convention, size = encoded.example.convention, len(mentions)
    scores = networks.chains(encoded.states, convention, **networks.tensors(feed))
    types = [_index(EVENT_TYPES, mention and mention.type) for mention in mentions]
    realis = [_index(REALIS, mention and mention.realis) for mention in mentions]
    yield "types", summed_entropy(scores.types[0, :size], np.array(types), _SMOOTHING)
    yield "realis", summed_entropy(scores.realis[0, :size], np.array(realis), _SMOOTHING)

    chains = np.array([m.chain if m else -1 - index for index, m in enumerate(mentions)])
    known = complete | (chains >= 0)
    counted = np.tril(known[:, None] & known, -1)
    linked = (chains[:, None] == chains) & counted
    weight = _OTHER_CONVENTION_WEIGHT if convention else 1.0
    for links, pass_weight in zip(scores[2:], _PASS_WEIGHTS, strict=True):
        square, share = links[0, :size, :size], weight * pass_weight
        yield "pairs", share * _summed_binary(square, linked, counted)
        options = functional.pad(
            square.masked_fill(~square.new_tensor(counted).bool(), -1e4), (1, 0)
        )
        yield "ranking", share * _choice_loss(options.log_softmax(-1), linked)


def _index(names: Sequence[str], name: object) -> int:
    return names.index(name) if name in names else UNLABELLED


def _choice_loss(log_odds: Tensor, right: np.ndarray) -> Tensor:
    """Any right option will do; the first column is right where no other is."""
    allowed = log_odds.new_tensor(np.column_stack([~right.any(1), right])).bool()
    return -log_odds.masked_fill(~allowed, -1e4).logsumexp(-1).sum()


def _topic_loss(encoded: EncodedExample, mentions: dict[int, GoldMention]) -> Tensor:
    """Two sentences' cosine is to say whether they share an event."""
    sentences = encoded.example.words.sentences
    chains = np.unique([mention.chain for mention in mentions.values()], return_inverse=True)[1]
    holds = np.zeros((sentences[-1] + 1, len(chains)), np.float32)
    holds[sentences[list(mentions)], chains] = 1
    vectors = encoded.topics[encoded.example.words.sentence_starts]
    errors = (vectors @ vectors.T).float() - vectors.new_tensor(holds @ holds.T > 0)
    return errors.triu(1).square().sum() * min(1, 20 / len(vectors))


def _pronoun_loss(
    networks: Networks,
    encoded: EncodedExample,
    gold: GoldDocument,
    mentions: dict[int, GoldMention],
) -> Tensor:
    words = encoded.example.words
    feed = pronoun_feed(encoded.text)
    right = np.zeros(feed["candidates"].shape, bool)
    counted = np.ones(len(right), bool)
    for pronoun in gold.pronouns or ():
        antecedents = [word for span in pronoun.antecedents for word in words.within(span)]
        chains = {mentions[word].chain for word in antecedents if word in mentions}
        antecedents += [word for word, mention in mentions.items() if mention.chain in chains]
        row = np.isin(feed["pronouns"], words.within(pronoun.span))
        right[row] = np.isin(feed["candidates"][row], antecedents)
        right &= feed["sentence_distance"] >= 0
        counted[row] = right[row].any(1)  # an antecedent out of reach teaches nothing
    (log_odds,) = networks.pronouns(encoded.states, **networks.tensors(feed))
    return _choice_loss(log_odds[np.flatnonzero(counted)], right[counted])
