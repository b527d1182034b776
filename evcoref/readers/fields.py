"""Which value of a row is the text, the id, the title, the URL and the date."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from evcoref.readers.rows import Row

HTML_NAMES = "body_html body_xhtml content_html article_html html"
# Best first. Letter case, spaces, hyphens and underscores do not count.
USUAL_NAMES = {
    "text": "text maintext body content body_text full_text article_text article_body plain_text "
    f"text_content raw_content article story bodies paragraphs {HTML_NAMES}",
    "id": "id doc_id document_id article_id story_id uuid guid uri",
    "title": "title headline headlines article_title web_title heading",
    "url": "url link article_url web_url canonical_url permalink source_url",
    "date": "published published_at date_publish date_published publish_date published_date "
    "publication_date pub_date web_publication_date date firstcreated contentcreated "
    "versioncreated datetime timestamp created_at created",
}
_CONTAINERS = "_source fields article metadata meta"
_NOT_IN_NAME = re.compile(r"[\W_]+")
_LISTED_NAMES = 20


@dataclass(frozen=True, kw_only=True)
class Fields:
    """The user's names for the fields; None stands for the usual ones."""

    text: str | None = None
    id: str | None = None
    title: str | None = None
    date: str | None = None
    keep: tuple[str, ...] = ()

    def matches(self, row: Row, role: str) -> Iterator[tuple[str, Any]]:
        """The names and values of the fields that could play a role, best first."""
        if named := getattr(self, role, None):
            yield from lookup(row, named)
            return
        yield from _usual(row, USUAL_NAMES[role])
        for _, inner in _usual(row, _CONTAINERS):
            if isinstance(inner, Mapping):
                yield from _usual(inner, USUAL_NAMES[role])

    def has(self, row: Row, role: str) -> bool:
        return any(self.matches(row, role))

    def may_use(self, column: str) -> bool:
        """Whether a top-level column is worth reading."""
        named = [name for name in (self.text, self.id, self.title, self.date, *self.keep) if name]
        parents = [name.partition(".")[0] for name in named]
        usual = " ".join([*USUAL_NAMES.values(), _CONTAINERS]).split()
        return plain_name(column) in map(plain_name, [*named, *parents, *usual])


def lookup(row: Row, name: str) -> Iterator[tuple[str, Any]]:
    """The field that a user means by a name; "meta.section" is a field within a field."""
    if name in row:
        yield name, row[name]
        return
    parent, dot, child = name.partition(".")
    if dot:
        for _, inner in lookup(row, parent):
            if isinstance(inner, list):
                inner = {str(index): item for index, item in enumerate(inner)}
            if isinstance(inner, Mapping):
                yield from lookup(inner, child)
            elif inner is None:
                yield child, None
    yield from ((key, row[key]) for key in row if plain_name(key) == plain_name(name))


def plain_name(name: object) -> str:
    return _NOT_IN_NAME.sub("", str(name)).casefold()


def missing_field(option: str, name: str | None, row: Row) -> str:
    """What to tell a user whose field is not there."""
    present = ", ".join(repr(key)[:40] for key in list(row)[:_LISTED_NAMES]) or "none"
    wanted = f"field {name!r}" if name else "text field"
    return f"no {wanted} (the fields are: {present}); name the right one with {option}"


def _usual(row: Row, names: str) -> Iterator[tuple[str, Any]]:
    return ((key, row[key]) for key in _usual_keys(tuple(row), names))


@lru_cache(maxsize=32)  # the rows of a file nearly always share their keys
def _usual_keys(keys: tuple[str, ...], names: str) -> list[str]:
    ranks = {plain_name(name): rank for rank, name in enumerate(names.split())}
    found = [key for key in keys if plain_name(key) in ranks]
    return sorted(found, key=lambda key: (ranks[plain_name(key)], key != key.lower(), key))
