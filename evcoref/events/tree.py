"""A parse as plain lists, with each word's dependents: numpy is slow one element at a time."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Container, Mapping
from functools import cached_property

from evcoref.analysis import Parse
from evcoref.events.datelines import mend_datelines
from evcoref.events.lexicon import TITLES

# Only a list has more. Each of its items looks through its head's dependents, so this keeps the
# work linear.
MAX_DEPENDENTS = 24
MAX_HEADLINE_WORDS = 40


class Tree:
    def __init__(self, parse: Parse, antecedents: Mapping[int, int]) -> None:
        self.antecedents = antecedents  # the word that each event pronoun refers to
        self.text = parse.text
        self.starts: list[int] = parse.starts.tolist()
        self.ends: list[int] = parse.ends.tolist()
        self.sentences: list[int] = parse.sentences.tolist()
        self.heads: list[int] = parse.heads.tolist()
        self.lemmas = parse.lemmas
        self.upos = parse.upos
        self.xpos = parse.xpos
        self.relations = list(parse.relations)
        mend_datelines(parse, self.starts, self.heads, self.relations)
        self.children: list[list[int]] = [[] for _ in self.heads]
        for word, head in enumerate(self.heads):
            if head not in (-1, word) and len(self.children[head]) < MAX_DEPENDENTS:
                self.children[head].append(word)
        self._quotes: dict[tuple[int, int], str] = {}
        self.has_headline = bool(self.heads) and self._opens_with_headline()

    def _opens_with_headline(self) -> bool:
        last = self.sentence_of(0)[-1]
        if last >= MAX_HEADLINE_WORDS:
            return False
        if last + 1 < len(self.starts) and "\n" not in self.gap(last):
            return False
        return self.form(last) != "."

    def in_headline(self, word: int) -> bool:
        return self.has_headline and self.sentences[word] == 0

    def is_verbal(self, word: int) -> bool:
        return self.upos[word] in ("VERB", "AUX", "ADJ")

    def form(self, word: int) -> str:
        return self.text[self.starts[word] : self.ends[word]]

    def gap(self, word: int) -> str:
        """The text between a word and the next."""
        return self.text[self.ends[word] : self.starts[word + 1]]

    def child(self, word: int, *relations: str) -> int | None:
        """The first dependent that has one of the relations."""
        for child in self.children[word]:
            if self.relations[child] in relations:
                return child
        return None

    def marker(self, word: int) -> str | None:
        """The preposition or conjunction that introduces a phrase or a clause."""
        marker = self.child(word, "case", "mark")
        return None if marker is None else self.lemmas[marker]

    def introduced_by(self, word: int, prepositions: Container[str]) -> int | None:
        """The first dependent with one of the prepositions."""
        for child in self.children[word]:
            is_phrase = self.relations[child] in ("obl", "obl:agent", "nmod")
            if is_phrase and self.marker(child) in prepositions:
                return child
        return None

    @cached_property
    def full_names(self) -> dict[str, tuple[int, int]]:
        """The first and last words of the one full name that each surname belongs to."""
        names: dict[str, dict[str, tuple[int, int]]] = defaultdict(dict)
        for word, relation in enumerate(self.relations):
            head = self.heads[word]
            if relation == "flat" and 0 < word - head <= 3 and self.upos[word] == "PROPN":
                given = self.form(word - 1)
                if given.istitle() and given.lower().rstrip(".") not in TITLES:
                    names[self.form(word)].setdefault(given, (head, word))
        return {
            last: next(iter(found.values())) for last, found in names.items() if len(found) == 1
        }

    def sentence_of(self, word: int) -> range:
        sentence = self.sentences[word]
        return range(bisect_left(self.sentences, sentence), bisect_right(self.sentences, sentence))

    def quote(self, first: int, last: int) -> str:
        """The text from one word to another, on one line."""
        if (first, last) not in self._quotes:  # a sentence is quoted for each of its events
            text = self.text[self.starts[first] : self.ends[last]]
            self._quotes[first, last] = " ".join(text.split())
        return self._quotes[first, last]
