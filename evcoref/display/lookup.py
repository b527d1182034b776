"""Finds the article that `evcoref show` is asked for, in an output or in an archive file."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import evcoref
from evcoref.article import Article
from evcoref.cluster.entries import document_id
from evcoref.cluster.storage import Location
from evcoref.display.stored import StoredOutput
from evcoref.document import Document
from evcoref.errors import EvcorefError
from evcoref.readers import Fields, UnreadableFileError, check_fields, read_articles

LISTED_KEYS = 5


@dataclass(frozen=True)
class Found:
    article: Article
    document: Document
    note: str | None = None  # for the user, where there was more than one to choose from


def from_output(output: StoredOutput, column: str, value: str | None) -> Found:
    """The first document whose `doc_id` or `doc_key` has the value. None matches all."""
    matches = list(islice(output.find(column, value), LISTED_KEYS + 1))
    if not matches:
        raise EvcorefError(_not_stored(output, column, value))
    record = output.record(*matches[0])
    note = None
    if len(matches) > 1 and value is None:
        note = _first_of_many(output.root, record.doc_id)
    elif len(matches) > 1:
        others = ", ".join(key for _, key in matches[1:])
        note = (
            f"several articles have the id {value!r}; this one is from {record.source}. "
            f"For another, give --doc-key with one of {others}"
        )
    return Found(record.article, record.document, note)


def from_file(file: Location, doc_id: str | None, fields: Fields, model: str) -> Found:
    """The first article with the id, resolved here and now. None matches all."""
    check_fields(file.filesystem, file.path, fields)
    articles = (each for each in _identified(file, fields) if doc_id in (each.doc_id, None))
    article = next(articles, None)
    if article is None:
        first = next(_identified(file, fields), None)
        raise EvcorefError(_missing(file, "doc_id", doc_id, first.doc_id if first else None))
    note = _first_of_many(file, article.doc_id) if doc_id is None and _has_more(articles) else None
    if article.refusal:
        refused = Document(text=article.text, status=article.refusal, error=article.error)
        return Found(article, refused, note)
    return Found(article, evcoref.load(model)(article.text), note)


def _identified(file: Location, fields: Fields) -> Iterator[Article]:
    for article in read_articles(file.filesystem, file.path, fields):
        yield replace(article, doc_id=document_id(article, file.uri))


def _has_more(articles: Iterator[Article]) -> bool:
    try:
        return any(articles)
    except UnreadableFileError:  # damage further on does not spoil the article in hand
        return False


def _not_stored(output: StoredOutput, column: str, value: str | None) -> str:
    batches = (
        each for shard in output.shards for each in output.batches("documents", shard, [column])
    )
    example = next((batch[column][0].as_py() for batch in batches if len(batch)), None)
    unfinished = "" if output.is_complete else " (the run that writes it has not finished)"
    return _missing(output.root, column, value, example) + unfinished


def _missing(place: Location, column: str, value: str | None, example: str | None) -> str:
    if example is None:
        return f"{place.uri} holds no articles"
    return f"no article in {place.uri} has the {column} {value!r}: give one such as {example!r}"


def _first_of_many(place: Location, doc_id: str | None) -> str:
    return (
        f"this is the first article in {place.uri}, --doc-id {shlex.quote(str(doc_id))}; "
        "give another id to see another"
    )
