"""Stanza: a text's words, tags and dependencies, and the constituents of chosen sentences."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import ceil
from typing import Any

import numpy as np
import torch
from stanza import Document

from evcoref.analysis import Parse, Span
from evcoref.models.paper.plain_text import plain_text
from evcoref.models.paper.pronouns.trees import Tagged, Tree
from evcoref.models.paper.stanza_models import load_pipeline

# Parsing time grows much faster than a sentence's length, so a longer one is cut into even parts.
MOST_WORDS_A_SENTENCE = 120
MOST_CHARACTERS_A_WORD = 50

_RUN = re.compile(r"\S+")


class Parser:
    """Stanza gets one document at a time: how it pads a batch can change a neighbour's tags."""

    def __init__(self, stanza: str | None = None, device: str = "cpu") -> None:
        self._stanza = stanza
        self._device = device

    @cached_property
    def _pipeline(self) -> Any:
        return load_pipeline(self._stanza, self._device)

    def parse(self, text: str) -> Parse:
        plain = plain_text(text)
        readable = str(plain)
        sentences = list(self._sentences(readable))
        words = self._annotate([[readable[slice(*span)] for span in spans] for spans in sentences])
        spans = [plain.original(*span) for spans in sentences for span in spans]
        return Parse(
            text=text,
            starts=np.array([start for start, _ in spans], dtype=int),
            ends=np.array([end for _, end in spans], dtype=int),
            sentences=np.repeat(np.arange(len(sentences)), [len(spans) for spans in sentences]),
            lemmas=[(word.lemma or word.text).lower() for word in words],
            upos=[word.upos for word in words],
            xpos=[word.xpos or "" for word in words],
            heads=np.array([_head(word, index) for index, word in enumerate(words)], dtype=int),
            relations=[word.deprel for word in words],
        )

    def constituents(self, sentences: Sequence[Tagged]) -> list[Tree]:
        """A tree for each sentence, with one leaf for each of its words."""
        if not sentences:
            return []
        document = _document([[form for form, _ in sentence] for sentence in sentences])
        document.set("xpos", [tag for sentence in sentences for _, tag in sentence])
        parsed = self._run(document, "constituency").sentences
        return [_tree(sentence.constituency.children[0]) for sentence in parsed]

    def _run(self, document: Any, processors: str) -> Any:
        pipeline = self._pipeline
        with torch.inference_mode():
            return pipeline(document, processors=processors)

    def _sentences(self, readable: str) -> Iterator[list[Span]]:
        if not readable.strip():
            return
        for sentence in self._run(readable, "tokenize,mwt").sentences:
            spans = [span for token in sentence.tokens for span in _word_spans(token, readable)]
            size = ceil(len(spans) / ceil(len(spans) / MOST_WORDS_A_SENTENCE))
            yield from (spans[start : start + size] for start in range(0, len(spans), size))

    def _annotate(self, sentences: Sequence[Sequence[str]]) -> list[Any]:
        if not sentences:
            return []
        return list(self._run(_document(sentences), "pos,lemma,depparse").iter_words())


def _document(sentences: Sequence[Sequence[str]]) -> Document:
    return Document(
        [
            [{"id": n, "text": form[:MOST_CHARACTERS_A_WORD]} for n, form in enumerate(forms, 1)]
            for forms in sentences
        ]
    )


def _tree(node: Any) -> Tree:
    return (node.label, *map(_tree, node.children))


def _word_spans(token: Any, readable: str) -> list[Span]:
    """A multi-word token is cut where its words spell it, and otherwise stays one word."""
    start, end = token.start_char, token.end_char
    forms = [word.text for word in token.words]
    if len(forms) == 1 or not all(forms) or "".join(forms) != readable[start:end]:
        return [run.span() for run in _RUN.finditer(readable, start, end)]
    ends = start + np.cumsum([len(form) for form in forms])
    return [(int(end) - len(form), int(end)) for form, end in zip(forms, ends, strict=True)]


def _head(word: Any, index: int) -> int:
    return index + word.head - word.id if word.head else -1
