"""A parse as plain lists, with each word's dependents: numpy is slow one element at a time."""

from bisect import bisect_left, bisect_right
from collections.abc import Container

from evcoref.analysis import Parse


class Tree:
    def __init__(self, parse: Parse) -> None:
        self.text = parse.text
        self.starts: list[int] = parse.starts.tolist()
        self.ends: list[int] = parse.ends.tolist()
        self.sentences: list[int] = parse.sentences.tolist()
        self.heads: list[int] = parse.heads.tolist()
        self.lemmas = parse.lemmas
        self.upos = parse.upos
        self.xpos = parse.xpos
        self.relations = parse.relations
        # The extra last entry collects the roots, whose head is -1.
        self.children: list[list[int]] = [[] for _ in range(len(self.heads) + 1)]
        for word, head in enumerate(self.heads):
            self.children[head].append(word)

    def form(self, word: int) -> str:
        return self.text[self.starts[word] : self.ends[word]]

    def child(self, word: int, relations: Container[str]) -> int | None:
        """The first dependent that has one of the relations."""
        for child in self.children[word]:
            if self.relations[child] in relations:
                return child
        return None

    def sentence_of(self, word: int) -> range:
        sentence = self.sentences[word]
        return range(bisect_left(self.sentences, sentence), bisect_right(self.sentences, sentence))

    def quote(self, first: int, last: int) -> str:
        """The text from one word to another, on one line."""
        return " ".join(self.text[self.starts[first] : self.ends[last]].split())
