"""A text file is one article."""

import re
from collections.abc import Iterator
from functools import partial
from io import BufferedReader

from evcoref.models.blocks import blocks
from evcoref.readers.fields import Fields
from evcoref.readers.rows import MAX_RECORD_SIZE, OVERSIZED, BadRecordError, LazyRow, Row
from evcoref.readers.streams import as_text, validated

_LONGEST_HEADLINE = 200
_OPENING = 2000  # enough lines to see whether the first is wrapped
_SENTENCE_END = re.compile(r"(?:[,;:]|(?<!\b[A-Z])\.)[\"'”’)]*$")
_MOST_NUL_SHARE = 0.05


def rows(stream: BufferedReader, fields: Fields) -> Iterator[LazyRow]:
    text = as_text(stream).read(MAX_RECORD_SIZE + 1)
    yield OVERSIZED if len(text) > MAX_RECORD_SIZE else LazyRow(len(text), partial(_parse, text))


def _parse(source: str) -> Row:
    if source.count("\0") > 1 + _MOST_NUL_SHARE * len(source):
        raise BadRecordError("the file is binary, not text")
    text = validated(source)
    return {"title": _headline(text.lstrip()[:_OPENING]), "text": text}


def _headline(opening: str) -> str | None:
    """A short first line that stands alone, is no sentence, and has something below it."""
    spans = blocks(opening)
    if len(spans) < 2:
        return None
    first = opening[slice(*spans[0])]
    is_one_line = len(first) <= _LONGEST_HEADLINE and len(first.splitlines()) == 1
    return first if is_one_line and not _SENTENCE_END.search(first) else None
