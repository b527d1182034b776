"""CoNLL-U files as texts whose words have character offsets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from evcoref.analysis import Span
from evcoref.errors import EvcorefError

_MOST_SENTENCES = 40


@dataclass(frozen=True)
class TreeWord:
    form: str
    lemma: str
    upos: str
    xpos: str
    head: int  # within the sentence, from 0; a root is its own head
    relation: str


@dataclass(frozen=True)
class Tree:
    text: str
    words: list[TreeWord]
    opens_paragraph: bool

    def spans(self, offset: int) -> list[Span]:
        """Empty for a word that is not spelled out in the text."""
        spans, cursor = [], 0
        for word in self.words:
            start = self.text.find(word.form, cursor, cursor + len(word.form) + 8)
            cursor = cursor if start < 0 else start + len(word.form)
            spans.append((0, 0) if start < 0 else (offset + start, offset + cursor))
        return spans


@dataclass(frozen=True)
class TreeDocument:
    id: str
    trees: list[Tree]

    @property
    def text(self) -> str:
        spaced = (("\n\n" if tree.opens_paragraph else " ") + tree.text for tree in self.trees)
        return "".join(spaced).lstrip()

    def offsets(self, text: str) -> list[int] | None:
        """Where the sentences start in a text, or None if it does not hold them all."""
        starts, cursor = [], 0
        for tree in self.trees:
            starts.append(text.find(tree.text, cursor))
            cursor = starts[-1] + len(tree.text)
        return None if -1 in starts else starts

    def parts(self) -> Iterator["TreeDocument"]:
        for start in range(0, len(self.trees), _MOST_SENTENCES):
            yield TreeDocument(self.id, self.trees[start : start + _MOST_SENTENCES])


def is_treebank(path: Path) -> bool:
    return ".conllu" in path.suffixes


def read_treebank(path: Path) -> list[TreeDocument]:
    try:
        documents = _documents(pa.input_stream(str(path)).read().decode("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise EvcorefError(f"cannot read the treebank {path}: {error}") from error
    if not documents:
        raise EvcorefError(f"the treebank {path} holds no sentence")
    return documents


def _documents(content: str) -> list[TreeDocument]:
    documents: list[TreeDocument] = []
    for block in re.split(r"\n\s*\n", content):
        lines = re.split(r"\r?\n", block.strip())
        notes = dict(line[2:].partition(" = ")[::2] for line in lines if line.startswith("# "))
        rows = [line.split("\t") for line in lines if line.partition("\t")[0].isdigit()]
        if not rows:
            continue
        if "newdoc id" in notes or not documents:
            documents.append(TreeDocument(notes.get("newdoc id", ""), []))
        opens_paragraph = "newpar" in notes or "newpar id" in notes
        words = list(map(_word, rows))
        text = notes.get("text") or " ".join(word.form for word in words)
        documents[-1].trees.append(Tree(text, words, opens_paragraph))
    return documents


def _word(row: list[str]) -> TreeWord:
    index, form, lemma, upos, xpos, _, head, relation = row[:8]
    return TreeWord(form, lemma, upos, xpos, (int(head) or int(index)) - 1, relation)
