"""The two roles of a mention, as the head words of their phrases."""

from typing import NamedTuple

from evcoref.events.lexicon import AIMED_AT, MONTHS, TIMES
from evcoref.events.tree import Tree


class Roles(NamedTuple):
    agent: int | None = None
    patient: int | None = None

    def filled_from(self, other: "Roles") -> "Roles":
        """These roles, with the missing ones taken from `other`. No word gets both."""
        agent, patient = self
        if agent is None and other.agent != patient:
            agent = other.agent
        if patient is None and other.patient != agent:
            patient = other.patient
        return Roles(agent, patient)


def participant(tree: Tree, word: int | None) -> int | None:
    """The word, unless it is a time or a bare year: "by Friday", "yesterday's attack"."""
    if word is None or tree.lemmas[word] in TIMES:
        return None
    form = tree.form(word)
    if form[:1].isdigit() and word and tree.lemmas[word - 1] in MONTHS:
        return None
    return None if len(form) == 4 and form.isdigit() and form[:2] in ("19", "20") else word


def by_phrase(tree: Tree, word: int) -> int | None:
    return participant(tree, tree.introduced_by(word, ("by",)))


def target(tree: Tree, word: int, lemma: str) -> int | None:
    """What an event of this lemma is aimed at, among the word's dependents: "a raid on a bar"."""
    aimed = participant(tree, tree.introduced_by(word, AIMED_AT.get(lemma, ())))
    if aimed is None:
        aimed = tree.introduced_by(word, ("against",))
    return aimed if aimed is not None and aimed > word else None
