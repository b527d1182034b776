"""Which predicted mention stands for which gold mention, and what follows from that alone."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment

from evcoref.analysis import EVENT_TYPES, REALIS, Analysis, Clustering, Span
from evcoref.corpus import GoldDocument, GoldMention, GoldPronoun
from evcoref.evaluation.metrics import Counts, Overlap


@dataclass(frozen=True)
class Matching:
    gold: GoldDocument
    analysis: Analysis
    scored: Sequence[int]  # the triggers inside the annotated stretches
    partners: dict[int, int]  # from a trigger to its gold mention

    @classmethod
    def of(cls, gold: GoldDocument, analysis: Analysis) -> "Matching":
        """Pair mentions one to one, so that their overlap in characters is greatest."""
        spans = [analysis.parse.span(word) for word in analysis.triggers.words]
        scored = [index for index, span in enumerate(spans) if _touches(span, gold.annotated)]
        dice = _dice([spans[index] for index in scored], gold.mentions)
        pairs = zip(*linear_sum_assignment(dice, maximize=True), strict=True)
        partners = {scored[row]: int(column) for row, column in pairs if dice[row, column]}
        return cls(gold, analysis, scored, partners)

    def overlap(self, clustering: Clustering) -> Overlap:
        gold: dict[Hashable, int] = {i: m.chain for i, m in enumerate(self.gold.mentions)}
        chains = clustering.chains.tolist()
        return Overlap.of(gold, {self.partners.get(i, ~i): chains[i] for i in self.scored})

    def mentions(self) -> Counts:
        found = len(self.partners)
        return Counts(found, len(self.gold.mentions), found, len(self.scored))

    def typed_mentions(self) -> Counts:
        if not any(mention.type for mention in self.gold.mentions):
            return Counts(0, 0, 0, 0)
        right = self.types().correct
        return Counts(right, len(self.gold.mentions), right, len(self.scored))

    def types(self) -> Counts:
        predicted = [EVENT_TYPES[index] for index in self.analysis.triggers.types]
        return self._agreement(predicted, [mention.type for mention in self.gold.mentions])

    def realis(self) -> Counts:
        predicted = [REALIS[index] for index in self.analysis.triggers.realis]
        return self._agreement(predicted, [mention.realis for mention in self.gold.mentions])

    def _agreement(self, predicted: Sequence[str], gold: Sequence[str | None]) -> Counts:
        same = [predicted[ours] == gold[its] for ours, its in self.partners.items() if gold[its]]
        return Counts(sum(same), len(same), sum(same), len(same))

    def pronouns(self) -> Counts:
        if self.gold.pronouns is None:
            return Counts(0, 0, 0, 0)
        parse, words = self.analysis.parse, self.analysis.triggers.words
        labelled = self.gold.annotated or [(0, len(self.gold.text))]
        links = [
            (parse.span(link.word), parse.span(words[link.antecedent]))
            for link in self.analysis.pronouns
            if _touches(parse.span(link.word), labelled)
        ]
        right = sum(self._is_resolved(pronoun, links) for pronoun in self.gold.pronouns)
        return Counts(right, len(self.gold.pronouns), right, len(links))

    def _is_resolved(self, pronoun: GoldPronoun, links: Sequence[tuple[Span, Span]]) -> bool:
        """Whether it is linked to a listed antecedent, or to any mention of that one's chain."""
        mentions = self.gold.mentions
        chains = {m.chain for m in mentions if _touches(m.span, pronoun.antecedents)}
        right = [*pronoun.antecedents, *(m.span for m in mentions if m.chain in chains)]
        return any(_touches(word, [pronoun.span]) and _touches(to, right) for word, to in links)


def _touches(span: Span, others: Sequence[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)


def _dice(spans: Sequence[Span], mentions: Sequence[GoldMention]) -> np.ndarray:
    starts, ends = np.reshape(spans, (-1, 2)).T
    dice = np.zeros((len(spans), len(mentions)))
    for column, mention in enumerate(mentions):
        pieces = (mention.span, *mention.further_spans)
        shared = sum((ends.clip(max=end) - starts.clip(start)).clip(0) for start, end in pieces)
        dice[:, column] = 2 * shared / (ends - starts + sum(end - start for start, end in pieces))
    return dice
