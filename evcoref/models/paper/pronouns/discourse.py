"""A document's pronouns, with the constituents of just those sentences that they need."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from evcoref.analysis import Parse
from evcoref.models.paper.pronouns.anaphors import Anaphor, Predicate, find_anaphors
from evcoref.models.paper.pronouns.tagging import is_pronoun
from evcoref.models.paper.pronouns.trees import Branch, Expansion, Tagged, Tree, branches, expand
from evcoref.models.paper.syntax import plain_form, sentence_words


@dataclass(frozen=True)
class Discourse:
    parse: Parse
    anaphors: Sequence[Anaphor]
    forest: dict[int, Branch]

    def tree(self, anaphor: Anaphor, candidate: Predicate, expansion: Expansion) -> Tree:
        others = []
        if Expansion.EAP in expansion and anaphor.own_verb is not None:
            others.append(anaphor.own_verb)
        if Expansion.EAC in expansion:
            others += [rival.verb for rival in anaphor.candidates if rival.verb > candidate.verb]
        if Expansion.EPC in expansion:
            others += [rival for rival in anaphor.earlier_pronouns if rival > candidate.verb]
        return expand(
            self.forest, self.parse.lemmas, candidate.verb, anaphor.word, others, expansion
        )


def read_discourses(
    parses: Sequence[Parse], constituents: Callable[[Sequence[Tagged]], list[Tree]]
) -> list[Discourse]:
    """`constituents` is called once, for the sentences of all the documents."""
    discourses = [Discourse(parse, find_anaphors(parse), {}) for parse in parses]
    needed = [(d, sentence) for d in discourses for sentence in _windows(d)]
    trees = constituents([_tagged(discourse.parse, sentence) for discourse, sentence in needed])
    for (discourse, sentence), tree in zip(needed, trees, strict=True):
        words = sentence_words(discourse.parse, sentence)
        discourse.forest.update(zip(words, branches(tree, sentence), strict=True))
    return discourses


def _windows(discourse: Discourse) -> list[int]:
    sentences = discourse.parse.sentences
    return sorted(
        {
            sentence
            for anaphor in discourse.anaphors
            if anaphor.candidates
            for sentence in range(
                sentences[anaphor.candidates[-1].verb], sentences[anaphor.word] + 1
            )
        }
    )


def _tagged(parse: Parse, sentence: int) -> Tagged:
    """With the tags of mistagged pronouns put right, since the constituents follow from them."""
    return [
        (plain_form(parse, word), _tag(parse, word)) for word in sentence_words(parse, sentence)
    ]


def _tag(parse: Parse, word: int) -> str:
    if is_pronoun(parse, word):
        return "PRP" if parse.lemmas[word] == "it" else "DT"
    return parse.xpos[word]
