"""Texts with their labels moved onto the model's own words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from evcoref.analysis import Ints
from evcoref.corpus import GoldDocument
from evcoref.models.joint.words import WordReader, Words
from evcoref.treebank import TreeDocument, TreeWord

UNLABELLED = -100
_RAREST_LABEL = 5


@dataclass(frozen=True)
class Syntax:
    """One entry a word, UNLABELLED where the treebank cuts words otherwise."""

    tags: Ints
    heads: Ints
    relations: Ints


@dataclass(frozen=True)
class Example:
    words: Words
    gold: GoldDocument | None = None
    syntax: Syntax | None = None
    convention: int = 0

    @property
    def follows_guideline(self) -> bool:
        """Corpora without types draw the line around "event" elsewhere, and teach links alone."""
        return bool(self.gold and self.gold.annotated) and self.convention == 0

    @property
    def share(self) -> float:
        """The chance of being seen in an epoch."""
        return 0.4 if self.convention else 1.0 if self.gold else 0.35


@dataclass(frozen=True)
class Labels:
    tags: list[str]  # "UPOS XPOS"
    relations: list[str]


def collect_labels(treebank: Sequence[TreeDocument]) -> Labels:
    words = [word for document in treebank for tree in document.trees for word in tree.words]
    rarest = _RAREST_LABEL if len(words) > 10_000 else 1
    tags, relations = Counter(map(_tag, words)), Counter(word.relation for word in words)
    return Labels(
        tags=sorted(tag for tag, count in tags.items() if count >= rarest),
        relations=sorted(relation for relation, count in relations.items() if count >= rarest),
    )


def _tag(word: TreeWord) -> str:
    return f"{word.upos} {word.xpos}"


def build_examples(
    corpora: Sequence[Sequence[GoldDocument]],
    treebank: Sequence[TreeDocument],
    labels: Labels,
    read: WordReader,
) -> Iterator[Example]:
    """A text that is in both a corpus and a treebank becomes one example."""
    unmatched = dict(enumerate(treebank))
    numbers = {document.id: number for number, document in unmatched.items()}
    has_types = any(m.type for corpus in corpora for gold in corpus for m in gold.mentions)
    for corpus in corpora:
        convention = _convention(corpus) if has_types else 0
        for gold in corpus:
            trees = unmatched.get(numbers.get(gold.id, -1))
            if trees and trees.offsets(gold.text):
                del unmatched[numbers[gold.id]]
                yield replace(_tree_example(trees, gold.text, labels, read), gold=gold)
            else:
                # What follows the last label teaches nothing.
                end = max((end for _, end in gold.annotated), default=None)
                yield Example(read(gold.text[:end]), gold, convention=convention)
    for document in unmatched.values():
        yield from (_tree_example(part, part.text, labels, read) for part in document.parts())


def _convention(corpus: Sequence[GoldDocument]) -> int:
    """0 for the guideline; else 1, or 2 for a corpus of few, long chains."""
    mentions = [(gold.id, mention) for gold in corpus for mention in gold.mentions]
    if not mentions or any(mention.type for _, mention in mentions):
        return 0
    chains = {(name, mention.chain) for name, mention in mentions}
    return 1 + (len(mentions) > 2 * len(chains))


def _tree_example(document: TreeDocument, text: str, labels: Labels, read: WordReader) -> Example:
    offsets = document.offsets(text) or []
    words = read(text, sentence_starts=offsets)
    spans = zip(words.starts.tolist(), words.ends.tolist(), strict=True)
    index = {span: word for word, span in enumerate(spans)}
    tag_ids = {tag: number for number, tag in enumerate(labels.tags)}
    relation_ids = {relation: number for number, relation in enumerate(labels.relations)}
    tags, heads, relations = np.full((3, len(words)), UNLABELLED)
    for tree, offset in zip(document.trees, offsets, strict=True):
        ours = [index.get(span) for span in tree.spans(offset)]
        for word, gold in zip(ours, tree.words, strict=True):
            if word is None:
                continue
            tags[word] = tag_ids.get(_tag(gold), UNLABELLED)
            head = ours[gold.head]
            if head is not None and words.sentences[head] == words.sentences[word]:
                heads[word] = head
                relations[word] = relation_ids.get(gold.relation, UNLABELLED)
    return Example(words, syntax=Syntax(tags, heads, relations))
