"""Documents to rows, and rows back to documents."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from datetime import UTC
from typing import Any

import pyarrow as pa

from evcoref.article import Article
from evcoref.document import Document, Event, Mention
from evcoref.tables.schemas import SCHEMAS

# Every event row repeats the title, so a whole article in the title field must not be repeated.
MAX_REPEATED_TITLE = 300

Row = dict[str, Any]

_RECORD_FIELDS = ("doc_key", "doc_id", "source", "content_hash", "model")
_MENTION_FIELDS = tuple(field.name for field in fields(Mention))
_EVENT_FIELDS = tuple(field.name for field in fields(Event) if field.name != "mentions")
_DOCUMENT_FIELDS = tuple(field.name for field in fields(Document) if field.name != "events")


@dataclass(frozen=True, kw_only=True)
class Record:
    """An input record with its result: all that its rows in the three tables are made from."""

    doc_key: str
    doc_id: str
    source: str
    content_hash: str
    model: str
    article: Article
    document: Document


def to_tables(records: Iterable[Record]) -> dict[str, pa.Table]:
    """The records' rows, in their order. No records give three empty tables."""
    rows: dict[str, list[Row]] = {name: [] for name in SCHEMAS}
    for record in records:
        rows["documents"].append(_document_row(record))
        for number, event in enumerate(record.document.events):
            keys = {
                "doc_key": record.doc_key,
                "doc_id": record.doc_id,
                "event_id": f"{record.doc_key}-{number}",
            }
            rows["events"].append(keys | _event_row(event, record.article))
            rows["mentions"] += [keys | _values(each, _MENTION_FIELDS) for each in event.mentions]
    return {name: pa.Table.from_pylist(rows[name], schema) for name, schema in SCHEMAS.items()}


def from_tables(tables: Mapping[str, pa.Table]) -> list[Record]:
    """The inverse of `to_tables`, from rows in their stored order."""
    mentions = defaultdict(list)
    for row in tables["mentions"].select(["event_id", *_MENTION_FIELDS]).to_pylist():
        mentions[row.pop("event_id")].append(Mention(**row))
    events = defaultdict(list)
    for row in tables["events"].select(["doc_key", "event_id", *_EVENT_FIELDS]).to_pylist():
        key, event_id = row.pop("doc_key"), row.pop("event_id")
        events[key].append(Event(mentions=tuple(mentions[event_id]), **row))
    rows = tables["documents"].to_pylist()
    return [_record(row, position, events[row["doc_key"]]) for position, row in enumerate(rows)]


def _record(row: Row, position: int, events: Iterable[Event]) -> Record:
    """A record's position in its file is not stored, so its place among the rows stands in."""
    article = Article(
        position=position,
        published=row["published"] and row["published"].replace(tzinfo=UTC),
        extra=dict(row["extra"]),
        **{name: row[name] for name in ("text", "doc_id", "url", "title")},
    )
    document = Document(events=tuple(events), **{name: row[name] for name in _DOCUMENT_FIELDS})
    return Record(article=article, document=document, **{key: row[key] for key in _RECORD_FIELDS})


def _values(item: object, names: Iterable[str]) -> Row:
    return {name: getattr(item, name) for name in names}


def _document_row(record: Record) -> Row:
    return {
        **_values(record, _RECORD_FIELDS),
        **_values(record.article, ("url", "title", "published")),
        **_values(record.document, _DOCUMENT_FIELDS),
        "extra": list(record.article.extra.items()),
        "n_events": len(record.document.events),
    }


def _event_row(event: Event, article: Article) -> Row:
    lemmas = (mention.lemma for mention in event.mentions if mention.kind == "trigger")
    return {
        **_values(event, _EVENT_FIELDS),
        "n_mentions": len(event.mentions),
        "first_sentence": event.mentions[0].sentence,
        "last_sentence": event.mentions[-1].sentence,
        "lemmas": list(dict.fromkeys(lemmas)),
        "published": article.published,
        "title": article.title and article.title[:MAX_REPEATED_TITLE],
        "url": article.url,
    }
