"""One description for a whole chain: its lemma, type, realis, participants and context."""

from collections.abc import Container, Mapping

from evcoref.document import Event, Mention
from evcoref.events.context import context
from evcoref.events.lexicon import VAGUE_EVENTS
from evcoref.events.pooling import mention_roles, pooled
from evcoref.events.roles import Roles
from evcoref.events.tree import Tree

Chain = Mapping[int, Mention]  # by word, in text order

# A verb names the event more uniformly ("die", not "death") and shows tense and mood.
VERB_VOTES = 2.0
HEADLINE_SHARE = 0.9  # the body's plainer word wins a tie with "slam" or "probe"
VAGUE_SHARE = 0.2


def describe(tree: Tree, chain: Chain, *, is_main: bool) -> Event:
    triggers = {word: mention for word, mention in chain.items() if mention.kind == "trigger"}
    lemma = _elected(tree, triggers, "lemma", vague=VAGUE_EVENTS)
    roles = {word: mention_roles(tree, word, lemma) for word in chain}
    agent, patient = pooled(tree, roles, lemma)
    return Event(
        mentions=tuple(chain.values()),
        lemma=lemma,
        type=_elected(tree, triggers, "type", vague=("other",)),
        realis=_elected(tree, triggers, "realis", vague=()),
        agent=agent,
        patient=patient,
        is_main=is_main,
        context=context(tree, _representative(tree, roles, lemma)),
    )


def _representative(tree: Tree, roles: Mapping[int, Roles], lemma: str) -> int:
    """The mention of the chain's word that names most participants, if possible in the body."""
    if len(roles) == 1:
        return next(iter(roles))
    words = (word for word in roles if tree.lemmas[word] == lemma)
    return min(words, key=lambda word: (tree.in_headline(word), roles[word].count(None)))


def _elected(tree: Tree, triggers: Chain, field: str, *, vague: Container[str]) -> str:
    """The value with the most votes; of equals the earliest, since news leads with the facts."""
    if len(triggers) == 1:
        return getattr(next(iter(triggers.values())), field)
    votes: dict[str, float] = {}
    for word, mention in triggers.items():
        value = getattr(mention, field)
        weight = VERB_VOTES if tree.is_verbal(word) else 1
        weight *= HEADLINE_SHARE if tree.in_headline(word) else 1
        weight *= VAGUE_SHARE if value in vague else 1
        votes[value] = votes.get(value, 0) + weight
    return max(votes, key=votes.__getitem__)
