"""Equation 12 of Choubey & Huang 2018 for one document, as a function of a partition."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from evcoref.analysis import Analysis, Floats, Ints
from evcoref.decoding import structure
from evcoref.decoding.partitions import members
from evcoref.decoding.weights import Weights


@dataclass(frozen=True, kw_only=True)
class Objective:
    """Lower is better, and all singletons score 0. A pair that is not listed costs nothing."""

    sentences: Ints  # one a mention; the next five have one entry a pair
    first: Ints
    second: Ints
    costs: Floats
    topics: Ints  # equal for pairs that join the same two sentences
    topic_rewards: Floats  # paid once a topic, however many of its pairs are linked
    global_reward: float  # for each mention of a global chain but one
    global_stretch: int

    @property
    def size(self) -> int:
        return len(self.sentences)

    def value(self, chains: Ints) -> float:
        linked = chains[self.first] == chains[self.second]
        _, covered = np.unique(self.topics[linked], return_index=True)
        in_global_chains = (np.bincount(chains) - 1)[self.is_global(chains)]
        return float(
            self.costs[linked].sum()
            - self.topic_rewards[linked][covered].sum()
            - self.global_reward * in_global_chains.sum()
        )

    def is_global(self, chains: Ints) -> np.ndarray:
        """One answer a chain."""
        return np.array(
            [
                self.sentences[chain[-1]] - self.sentences[chain[0]] >= self.global_stretch
                for chain in members(chains)
            ],
            dtype=bool,
        )

    def cost_matrix(self) -> Floats:
        matrix = np.zeros((self.size, self.size))
        matrix[self.first, self.second] = matrix[self.second, self.first] = self.costs
        return matrix

    def parts(self, labels: Ints, wanted: Ints) -> Iterator[tuple[Ints, "Objective"]]:
        """For each wanted label, its mentions and the objective over them alone."""
        inside = np.flatnonzero(labels[self.first] == labels[self.second])
        inside = inside[np.argsort(labels[self.first[inside]], kind="stable")]
        bounds = np.searchsorted(labels[self.first[inside]], (wanted, wanted + 1))
        labelled = np.argsort(labels, kind="stable")
        limits = np.searchsorted(labels[labelled], (wanted, wanted + 1))
        for opening, closing, start, end in zip(*limits, *bounds, strict=True):
            mentions, pairs = labelled[opening:closing], inside[start:end]
            part = replace(
                self,
                sentences=self.sentences[mentions],
                first=np.searchsorted(mentions, self.first[pairs]),
                second=np.searchsorted(mentions, self.second[pairs]),
                costs=self.costs[pairs],
                topics=self.topics[pairs],
                topic_rewards=self.topic_rewards[pairs],
            )
            yield mentions, part


def build_objective(analysis: Analysis, weights: Weights) -> Objective:
    pairs, sentences = analysis.pairs, structure.mention_sentences(analysis)
    if weights.topic:
        topics, log_odds = structure.transitions(
            analysis, sentences[pairs.first], sentences[pairs.second]
        )
    else:
        topics, log_odds = np.zeros(len(pairs.first), dtype=int), np.zeros(len(pairs.first))
    # Where pairs are pruned, the reward would join mentions that no score speaks against.
    is_pruned = len(pairs.first) < len(sentences) * (len(sentences) - 1) // 2
    return Objective(
        sentences=sentences,
        first=pairs.first,
        second=pairs.second,
        costs=sum(pair_terms(analysis, weights).values(), np.zeros(len(pairs.first))),
        topics=topics,
        topic_rewards=weights.topic * log_odds,  # Θ_T, equations 3 and 4
        global_reward=0.0 if is_pruned else 2 * weights.global_chains,  # Θ_G, equations 5 to 7
        global_stretch=structure.global_stretch(analysis),
    )


def pair_terms(analysis: Analysis, weights: Weights) -> dict[str, Floats]:
    """What linking each pair costs, for each term that is a sum over pairs and is switched on."""
    pairs, sentences = analysis.pairs, structure.mention_sentences(analysis)
    earlier, later = sentences[pairs.first], sentences[pairs.second]
    log_odds = pairs.logits.astype(float).clip(-structure.MOST_LOG_ODDS, structure.MOST_LOG_ODDS)
    terms = {"pairs": -(log_odds + weights.bias)}  # Θ_B, equation 1
    if weights.cross_chain:  # Θ_C, equations 8 and 9
        terms["cross_chain"] = -1.0 * structure.crosses_chains(sentences, earlier, later)
    if weights.distribution:  # Θ_D, equation 10
        terms["distribution"] = 1.0 * structure.segment(
            analysis.parse.n_sentences, earlier, later, alpha=weights.alpha, beta=weights.beta
        )
    if weights.subevent:  # Θ_S, equation 11
        is_subevent = structure.subevents(analysis)
        terms["subevent"] = 1.0 * (is_subevent[pairs.first] + is_subevent[pairs.second])
    shares = _shares(analysis, weights, later - earlier)
    return {name: getattr(weights, name) * shares * term for name, term in terms.items()}


def _shares(analysis: Analysis, weights: Weights, distances: Ints) -> Floats:
    """How much each pair counts. At the paper's 1, weak pairs outvote a long chain."""
    shares = weights.runner_up / (1.0 + distances) ** weights.distance_decay
    shares[structure.best_antecedents(analysis)] = 1.0
    return shares
