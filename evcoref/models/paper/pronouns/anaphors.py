"""Which words may be event pronouns, and which predicates each may refer to."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from evcoref.analysis import Parse
from evcoref.models.paper.pronouns.tagging import is_pronoun

EARLIER_SENTENCES = 2
MOST_COMPETITORS = 12

_NO_PREDICATE = ("amod", "compound", "case", "fixed", "mark", "flat")


@dataclass(frozen=True)
class Predicate:
    head: int  # the word that stands for the clause in a chain
    verb: int  # the same word, or its copula


@dataclass(frozen=True, kw_only=True)
class Anaphor:
    word: int
    own_verb: int | None
    candidates: Sequence[Predicate]  # the nearest first
    earlier_pronouns: Sequence[int]


def find_anaphors(parse: Parse) -> list[Anaphor]:
    pronouns = [word for word in range(len(parse.lemmas)) if is_pronoun(parse, word)]
    verbs = _verbs(parse)
    brackets = _brackets(parse)
    predicates = _predicates(parse, verbs)
    positions = [predicate.verb for predicate in predicates]
    found = []
    for index, word in enumerate(pronouns):
        own = _own_predicate(parse, word, verbs)
        opening = bisect_left(parse.sentences, parse.sentences[word] - EARLIER_SENTENCES)
        window = predicates[bisect_left(positions, opening) : bisect_left(positions, word)]
        candidates = [
            predicate
            for predicate in reversed(window)
            if predicate.head != own and brackets[predicate.verb] in (None, brackets[word])
        ]
        found.append(
            Anaphor(
                word=word,
                own_verb=None if own is None else verbs[own],
                candidates=candidates[:MOST_COMPETITORS],
                earlier_pronouns=pronouns[max(0, index - MOST_COMPETITORS) : index],
            )
        )
    return found


def _verbs(parse: Parse) -> dict[int, int]:
    """Each clause's head, with its verb."""
    verbs = {}
    for word, relation in enumerate(parse.relations):
        if relation == "cop" and parse.heads[word] >= 0:
            verbs[int(parse.heads[word])] = word
        elif parse.upos[word] == "VERB" and not relation.startswith(_NO_PREDICATE):
            verbs[word] = word
    return verbs


def _predicates(parse: Parse, verbs: dict[int, int]) -> list[Predicate]:
    """In text order. Of coordinated predicates with one subject, the first stands for all."""
    subjects = zip(parse.heads.tolist(), parse.relations, strict=True)
    has_subject = {head for head, relation in subjects if "subj" in relation or relation == "expl"}
    found = [
        Predicate(head, verb)
        for head, verb in verbs.items()
        if parse.relations[head] != "conj" or parse.heads[head] not in verbs or head in has_subject
    ]
    return sorted(found, key=lambda predicate: predicate.verb)


def _own_predicate(parse: Parse, word: int, verbs: dict[int, int]) -> int | None:
    while word >= 0 and word not in verbs:
        word = int(parse.heads[word])
    return word if word >= 0 else None


def _brackets(parse: Parse) -> list[int | None]:
    """For each word, the innermost bracket of its sentence that is open there."""
    found: list[int | None] = []
    opened: list[int] = []
    for word, lemma in enumerate(parse.lemmas):
        if opened and parse.sentences[opened[-1]] != parse.sentences[word]:
            opened.clear()
        if lemma in ("(", "["):
            opened.append(word)
        elif opened and lemma in (")", "]"):
            opened.pop()
        found.append(opened[-1] if opened else None)
    return found
