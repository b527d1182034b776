"""Which chain is the article's main event."""

from collections.abc import Sequence
from math import log2

from evcoref.events.chains import Chain
from evcoref.events.lexicon import REPORTING_VERBS, VAGUE_EVENTS
from evcoref.events.tree import Tree

# News puts its main event in the headline, again in the lead, and comes back to it.
IN_HEADLINE = 3.0
HEADS_HEADLINE = 1.5
IN_LEAD = 1.0
HEADS_LEAD = 0.5
PER_DOUBLING = 1.0
VAGUE = -3.0


def main_chain(tree: Tree, chains: Sequence[Chain]) -> Chain | None:
    """The most central chain; of equals, the earliest."""
    return max(chains, key=lambda chain: _centrality(tree, chain), default=None)


def _centrality(tree: Tree, chain: Chain) -> float:
    score = PER_DOUBLING * log2(len(chain))
    if all(_says_little(tree, word) for word, each in chain.items() if each.kind == "trigger"):
        score += VAGUE
    for sentence, appears, heads in ((0, IN_HEADLINE, HEADS_HEADLINE), (1, IN_LEAD, HEADS_LEAD)):
        words = [word for word, mention in chain.items() if mention.sentence == sentence]
        if words:
            score += appears + heads * any(_is_main_predicate(tree, word) for word in words)
    return score


def _says_little(tree: Tree, word: int) -> bool:
    lemma = tree.lemmas[word]
    reports = lemma in REPORTING_VERBS and tree.child(word, "ccomp", "parataxis") is not None
    return reports or lemma in VAGUE_EVENTS


def _is_main_predicate(tree: Tree, word: int) -> bool:
    """The root, what it only introduces ("plans to X"), or an event as its subject ("X kills")."""
    head = tree.heads[word]
    if head < 0:
        return True
    return tree.heads[head] < 0 and tree.relations[word] in ("xcomp", "ccomp", "acl", "nsubj")
