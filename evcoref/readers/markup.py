"""The text of an XML or HTML element, with a blank line between paragraphs."""

import re
from collections.abc import Iterator
from html.entities import html5
from typing import Any

from lxml import etree

from evcoref.readers.rows import BadRecordError

Element = Any  # lxml's

# The names are HTML's, NITF's, and those of the tree that boilerplate removal leaves.
_BLOCK = re.compile(
    r"p|div|li|item|tr|row|d[dt]|[bh]r|lb|h[1-6]|hl[12]|head(er)?|[uo]l|list|pre|table"
    r"|(block)?quote|bq|block|section|article|footer|aside|dateline|tagline"
)
_CELLS = frozenset(["td", "th", "cell"])
_NOT_PROSE = frozenset(["script", "style", "title", "media", "figure", "template"])
_SPACES = re.compile(r"[ \t\r\n]+")
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_BREAK = "\0"  # markup cannot hold it


def name_of(element: Element) -> str:
    """Without the namespace, in lower case. Comments and entities have none."""
    return element.tag.rpartition("}")[2].lower() if isinstance(element.tag, str) else ""


def paragraphs(element: Element) -> str:
    return join_paragraphs("".join(_pieces(element)).split(_BREAK))


def join_paragraphs(found: list[str]) -> str:
    """Line breaks and indentation inside a paragraph belong to the markup, not to the text."""
    return "\n\n".join(filter(None, (_SPACES.sub(" ", each).strip() for each in found)))


def split_at_blank_lines(text: str) -> list[str]:
    return _BLANK_LINE.split(text)


def _pieces(element: Element) -> Iterator[str]:
    text = element.text or ""
    # With no tags inside, blank lines are all that marks the paragraphs.
    is_bare = len(element) == 0 and name_of(element) not in ("p", "li")
    yield _BREAK.join(split_at_blank_lines(text)) if is_bare else text
    for child in element:
        name = name_of(child)
        if name and name not in _NOT_PROSE:
            edge = _BREAK if _BLOCK.fullmatch(name) else " " if name in _CELLS else ""
            yield edge
            yield from _pieces(child)
            yield edge
        elif child.tag is etree.Entity:
            yield _entity(child.name)
        yield child.tail or ""


def _entity(name: str) -> str:
    """Entities are never expanded from a DTD, but HTML's names, which NITF shares, are known."""
    if f"{name};" not in html5:
        raise BadRecordError(f"the entity &{name}; is not expanded: write its text out")
    return html5[f"{name};"]
