"""A chain's agent and patient, chosen from those of its mentions."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from evcoref.events.lexicon import CONVERSES
from evcoref.events.nouns import noun_roles
from evcoref.events.phrases import is_named, phrase
from evcoref.events.roles import Roles
from evcoref.events.tree import Tree
from evcoref.events.verbs import verb_roles

# What speaks for a phrase. A chain holds loose paraphrases ("the ruling", "the setback"), whose
# arguments fit its own word less well, and a parser finds a verb's arguments more surely.
OF_CHAINS_WORD = 2.0
OF_VERB = 2.0
NAMED = 1.5
REPEATED = 1.0
IN_HEADLINE = -2.5
BARE_NUMBER = -2.0
MODIFIER = -2.0
PRONOUN = -10.0
STEM_LETTERS = 4
NOT_NOMINAL = frozenset({"VERB", "AUX", "ADP", "ADV", "PART", "CCONJ", "SCONJ", "PUNCT"})


class _Candidate(NamedTuple):
    role: int  # into Roles
    mention: int
    head: int


def mention_roles(tree: Tree, word: int, lemma: str) -> Roles:
    """A mention's roles in an event called `lemma`."""
    own = tree.lemmas[word]
    if own != lemma and any(
        {own, lemma} & one and {own, lemma} & other for one, other in CONVERSES
    ):
        return Roles()
    return verb_roles(tree, word) if tree.is_verbal(word) else noun_roles(tree, word)


def pooled(tree: Tree, roles: Mapping[int, Roles], lemma: str) -> tuple[str | None, str | None]:
    """The best phrase for each role. Two mentions that disagree do not give one party both."""
    chosen: dict[int, tuple[_Candidate, str]] = {}
    for candidate in _best_first(tree, roles, lemma):
        if candidate.role in chosen:
            continue
        found = candidate, phrase(tree, candidate.head)
        if not any(_is_same_party(tree, found, other) for other in chosen.values()):
            chosen[candidate.role] = found
    agent, patient = (chosen[role][1] if role in chosen else None for role in (0, 1))
    return agent, patient


def _best_first(tree: Tree, roles: Mapping[int, Roles], lemma: str) -> list[_Candidate]:
    candidates = list(_candidates(tree, roles))
    if len(roles) == 1:
        return candidates
    # A pronoun beside a paraphrase is more often a slip: "I lost a friend" in a chain for "die".
    candidates = [
        each
        for each in candidates
        if tree.upos[each.head] != "PRON" or _is_chains_word(tree, each.mention, lemma)
    ]
    votes = Counter((each.role, tree.lemmas[each.head]) for each in candidates)

    def worth(each: _Candidate) -> float:
        return (
            OF_CHAINS_WORD * _is_chains_word(tree, each.mention, lemma)
            + OF_VERB * tree.is_verbal(each.mention)
            + NAMED * is_named(tree, each.head)
            + REPEATED * (votes[each.role, tree.lemmas[each.head]] > 1)
            + IN_HEADLINE * tree.in_headline(each.mention)
            + BARE_NUMBER * (tree.upos[each.head] == "NUM")
            + MODIFIER * (tree.relations[each.head] in ("compound", "amod"))
            + PRONOUN * (tree.upos[each.head] in ("PRON", "DET"))
        )

    return sorted(candidates, key=worth, reverse=True)


def _is_chains_word(tree: Tree, mention: int, lemma: str) -> bool:
    return tree.lemmas[mention][:STEM_LETTERS] == lemma[:STEM_LETTERS]


def _candidates(tree: Tree, roles: Mapping[int, Roles]) -> Iterator[_Candidate]:
    for mention, heads in roles.items():
        for role, head in enumerate(heads):
            if head is None:
                continue
            if head in tree.antecedents and not tree.is_verbal(tree.antecedents[head]):
                head = tree.antecedents[head]  # "The quake struck. It killed six."
            # An event is not its own participant, and a parser may offer a verb as one.
            if head not in roles and _is_nominal(tree, head):
                yield _Candidate(role, mention, head)


def _is_nominal(tree: Tree, head: int) -> bool:
    return tree.upos[head] not in NOT_NOMINAL or tree.child(head, "det") is not None


def _is_same_party(tree: Tree, one: tuple[_Candidate, str], other: tuple[_Candidate, str]) -> bool:
    return one[0].mention != other[0].mention and any(
        tree.form(candidate.head).lower() in text.lower().split()
        for (candidate, _), (_, text) in ((one, other), (other, one))
    )
