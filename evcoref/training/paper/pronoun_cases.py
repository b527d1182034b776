"""Pronouns with their right and wrong candidates, and the sample that the SVM learns from."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from evcoref.corpus import GoldDocument, GoldPronoun
from evcoref.errors import EvcorefError
from evcoref.models.paper.pronouns.anaphors import Anaphor
from evcoref.models.paper.pronouns.discourse import Discourse, read_discourses
from evcoref.models.paper.pronouns.trees import Expansion, Tree
from evcoref.models.paper.syntax import words_in
from evcoref.training.paper.cache import CachedParser
from evcoref.training.paper.examples import Example

BETWEEN_A_POSITIVE = 1.5
NO_EVENT_A_POSITIVE = 6.0


@dataclass(frozen=True, kw_only=True)
class Case:
    """A word that the system takes for a pronoun, and that has candidates."""

    document: int
    discourse: Discourse
    anaphor: Anaphor
    is_event: bool
    right: Sequence[bool]  # for each candidate

    def tree(self, candidate: int, expansion: Expansion) -> Tree:
        return self.discourse.tree(self.anaphor, self.anaphor.candidates[candidate], expansion)

    def distances(self) -> list[int]:
        """In sentences, to each candidate."""
        sentences = self.discourse.parse.sentences
        return [sentences[self.anaphor.word] - sentences[c.verb] for c in self.anaphor.candidates]


Instance = tuple[Case, int]


def read_examples(documents: Sequence[GoldDocument], parser: CachedParser) -> list[Example]:
    """Those of the documents whose pronouns are labelled."""
    examples = [Example(d, parser.parse(d.text)) for d in documents if d.pronouns is not None]
    if not examples:
        raise EvcorefError('no document has labelled "pronouns": give a pronoun corpus')
    return examples


def find_cases(examples: Sequence[Example], parser: CachedParser) -> list[Case]:
    discourses = read_discourses([example.parse for example in examples], parser.constituents)
    cases = []
    for document, (example, discourse) in enumerate(zip(examples, discourses, strict=True)):
        answers = antecedents(example)
        labelled = example.gold.annotated or [(0, len(example.gold.text))]
        inside = {word for span in labelled for word in words_in(example.parse, span)}
        cases += [
            Case(
                document=document,
                discourse=discourse,
                anaphor=anaphor,
                is_event=anaphor.word in answers,
                right=[
                    not {c.head, c.verb}.isdisjoint(answers.get(anaphor.word, ()))
                    for c in anaphor.candidates
                ],
            )
            for anaphor in discourse.anaphors
            if anaphor.candidates and anaphor.word in inside
        ]
    return cases


def antecedents(example: Example) -> dict[int, set[int]]:
    """For the first word of each event pronoun, the words that it may rightly be linked to."""
    return {
        word: _right_words(example, pronoun)
        for pronoun in example.gold.pronouns or ()
        for word in words_in(example.parse, pronoun.span)[:1]
    }


def _right_words(example: Example, pronoun: GoldPronoun) -> set[int]:
    listed = {word for span in pronoun.antecedents for word in words_in(example.parse, span)}
    chains = {example.triggers[word].chain for word in listed if word in example.triggers}
    return listed | {word for word, mention in example.triggers.items() if mention.chain in chains}


def training_sample(cases: Sequence[Case], seed: int) -> list[Instance]:
    """Kong & Zhou's instances (3.1), and candidates of pronouns that have no right one."""
    positives = [(case, case.right.index(True)) for case in cases if any(case.right)]
    between = [(case, nearer) for case, right in positives for nearer in range(right)]
    no_event = [(c, n) for c in cases if not any(c.right) for n in range(len(c.right))]
    random = np.random.default_rng(seed)
    sample = list(positives)
    for negatives, ratio in ((between, BETWEEN_A_POSITIVE), (no_event, NO_EVENT_A_POSITIVE)):
        drawn = random.permutation(len(negatives))[: int(ratio * len(positives))]
        sample += [negatives[index] for index in drawn]
    return sample
