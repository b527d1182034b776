"""A row of any format becomes an article."""

import json
import math
import re
from collections.abc import Mapping
from typing import Any

from evcoref.article import Article
from evcoref.readers.dates import DayFirst, parse_date
from evcoref.readers.fields import HTML_NAMES, Fields, lookup, missing_field, plain_name
from evcoref.readers.rows import BadRecordError, Row
from evcoref.readers.streams import validated

_SURROGATE = re.compile("[\ud800-\udfff]")
_HTML_FIELDS = frozenset(map(plain_name, HTML_NAMES.split()))
# How MongoDB, ninjs and others wrap a single value in an object.
_WRAPPERS = ("$oid", "$date", "$numberLong", "value", "main", "text")


def to_article(row: Row, position: int, fields: Fields, day_first: DayFirst) -> Article:
    title = _first_text(row, fields, "title")
    dates = (parse_date(value, day_first) for value in date_values(row, fields))
    text, refusal, cause = "", None, None
    try:
        text = _joined(title, _body(row, fields))
    except BadRecordError as error:
        refusal, cause = error.refusal, without_surrogates(str(error))
    return Article(
        position=position,
        text=text,
        doc_id=_first_label(row, fields, "id"),
        url=_first_label(row, fields, "url"),
        title=title,
        published=next(filter(None, dates), None),
        extra={name: _kept(row, name) for name in fields.keep},
        refusal=refusal,
        error=cause,
    )


def date_values(row: Row, fields: Fields) -> list[Any]:
    return [_unwrapped(value) for _, value in fields.matches(row, "date")]


def without_surrogates(text: str) -> str:
    """Each lone surrogate becomes one U+FFFD; a pair becomes its character."""
    if text.isascii() or not _SURROGATE.search(text):
        return text
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _joined(title: str | None, body: str) -> str:
    if title is None or body.lstrip().startswith(title.strip()):
        return body
    return f"{title}\n\n{body}" if body else title


def _body(row: Row, fields: Fields) -> str:
    bodies = []
    for name, value in fields.matches(row, "text"):
        if (body := _prose(name, value)) is not None:
            if body.strip():
                return body
            bodies.append(body)
    if not bodies and fields.has(row, "text"):
        raise BadRecordError("the text field holds no text, but a number, a flag or an object")
    if not bodies:
        raise BadRecordError(missing_field("--text-field", fields.text, row))
    return bodies[0]


def _first_text(row: Row, fields: Fields, role: str) -> str | None:
    for name, value in fields.matches(row, role):
        text = _string(value) if isinstance(value, int | float) else _prose(name, value)
        if text and text.strip():
            return text
    return None


def _first_label(row: Row, fields: Fields, role: str) -> str | None:
    labels = (_string(_unwrapped(value)) or "" for _, value in fields.matches(row, role))
    return next(filter(None, map(str.strip, labels)), None)


def _prose(name: str, value: Any) -> str | None:
    """The text that a value holds, or None if it is something else."""
    if _is_missing(value):
        return ""
    if isinstance(value, str | bytes):
        text = without_surrogates(validated(value) if isinstance(value, bytes) else value)
        if plain_name(name) not in _HTML_FIELDS:
            return text
        from evcoref.readers.html_pages import html_text

        return html_text(text)
    if isinstance(value, Mapping):
        if "rendered" in value:  # WordPress
            return _prose("html", value["rendered"])
        is_html = "html" in str(value.get("contenttype") or value.get("contentType"))
        inner = _unwrapped(value)
        return None if inner is value else _prose("html" if is_html else name, inner)
    if isinstance(value, list):
        if all(isinstance(item, Mapping) and "value" in item for item in value) and value:
            return _prose(name, min(value, key=_rendition_rank))
        paragraphs = [_prose(name, item) for item in value]
        return None if None in paragraphs else "\n\n".join(filter(None, paragraphs))
    return None


def _rendition_rank(rendition: Row) -> bool:
    """ninjs lists several forms of one headline or body."""
    kinds = {str(rendition.get(key)) for key in ("role", "contenttype", "contentType")}
    return kinds.isdisjoint({"main", "text", "text/plain"})


def _unwrapped(value: Any) -> Any:
    while isinstance(value, Mapping) and (keys := [key for key in _WRAPPERS if key in value]):
        value = value[keys[0]]
    return value


def _kept(row: Row, name: str) -> str | None:
    return next((_string(value) for _, value in lookup(row, name)), None)


def _string(value: Any) -> str | None:
    if _is_missing(value):
        return None
    if isinstance(value, float) and value.is_integer():  # a whole-number column that had gaps
        value = int(value)
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, bool | list | Mapping):
        value = json.dumps(value, ensure_ascii=False, default=str)
    return without_surrogates(str(value))


def _is_missing(value: Any) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))
