"""Tags and dependencies against a treebank, from raw text, in the manner of CoNLL 2018."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from evcoref.analysis import Parse, Span
from evcoref.models import Model, analyse
from evcoref.treebank import TreeDocument

_BATCH_DOCUMENTS = 32


class _Word(NamedTuple):
    span: Span
    opens_sentence: bool
    upos: str
    lemma: str
    head: Span
    relation: str


def score_parses(model: Model, treebank: Sequence[TreeDocument]) -> dict[str, float]:
    """F1 of each measure. Words match by their offsets, and relations lose their subtypes."""
    documents = [part for document in treebank for part in document.parts()]
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for start in range(0, len(documents), _BATCH_DOCUMENTS):
        batch = documents[start : start + _BATCH_DOCUMENTS]
        for document, analysis in zip(batch, analyse(model, [d.text for d in batch]), strict=True):
            gold, found = _claims(_gold_words(document)), _claims(_found_words(analysis.parse))
            for measure in gold:
                right[measure] += len(set(gold[measure]) & set(found[measure]))
                total[measure] += len(gold[measure]) + len(found[measure])
    return {measure: 200 * right[measure] / total[measure] for measure in total}


def _claims(found: Iterator[_Word]) -> dict[str, list[object]]:
    words = list(found)
    return {
        "words": [word.span for word in words],
        "sentence starts": [word.span[0] for word in words if word.opens_sentence],
        "UPOS": [(word.span, word.upos) for word in words],
        "lemmas": [(word.span, word.lemma.lower()) for word in words],
        "UAS": [(word.span, word.head) for word in words],
        "LAS": [(word.span, word.head, word.relation.partition(":")[0]) for word in words],
    }


def _gold_words(document: TreeDocument) -> Iterator[_Word]:
    for tree, offset in zip(document.trees, document.offsets(document.text) or (), strict=True):
        spans = tree.spans(offset)
        for place, (span, word) in enumerate(zip(spans, tree.words, strict=True)):
            yield _Word(span, place == 0, word.upos, word.lemma, spans[word.head], word.relation)


def _found_words(parse: Parse) -> Iterator[_Word]:
    for word, head in enumerate(parse.heads.tolist()):
        yield _Word(
            parse.span(word),
            word == 0 or parse.sentences[word] != parse.sentences[word - 1],
            parse.upos[word],
            parse.lemmas[word],
            parse.span(word if head < 0 else head),
            parse.relations[word],
        )
