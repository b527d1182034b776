"""JSON Lines: one object a line."""

import json
from collections.abc import Iterator
from functools import partial
from io import BufferedReader

from evcoref.readers.fields import Fields
from evcoref.readers.rows import OVERSIZED, BadRecordError, LazyRow, Row
from evcoref.readers.streams import as_text, lines, validated

_DECODER = json.JSONDecoder(strict=False)  # a raw tab in a string is not ambiguous


def rows(stream: BufferedReader, fields: Fields) -> Iterator[LazyRow]:
    for line in lines(as_text(stream)):
        if line is None:
            yield OVERSIZED
        # Files joined with `cat` have byte-order marks in the middle.
        elif source := line.lstrip("\ufeff").strip():
            yield json_row(source)


def json_row(source: str) -> LazyRow:
    return LazyRow(len(source), partial(_parse, source))


def _parse(source: str) -> Row:
    try:
        row = _DECODER.decode(validated(source.removesuffix(",")))
    except (ValueError, RecursionError) as error:
        raise BadRecordError(f"not valid JSON: {error}") from None
    if not isinstance(row, dict):
        raise BadRecordError('not a JSON object such as {"text": "..."}')
    return row
