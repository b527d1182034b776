"""JSON: one article, a list of them, or an object that holds such a list.

Only brackets and strings are followed here, to find where each record ends. So a list of any
length streams, and a broken or huge record costs no other.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from io import BufferedReader
from typing import TextIO

from evcoref.readers.fields import Fields
from evcoref.readers.json_lines import json_row
from evcoref.readers.rows import BadRecordError, LazyRow, RecordBuffer, UnreadableFileError
from evcoref.readers.streams import PIECE, as_text

_UP_TO_MARK = re.compile(r'(?:[^"\[\]{},]++|"(?:[^"\\]++|\\.)*+")*+(["\[\]{},]?)', re.DOTALL)
_REST_OF_STRING = re.compile(r'(?:[^"\\]++|\\.)*+("?)', re.DOTALL)
_LIST_OF_ARTICLES = re.compile(
    r'"(?:articles|items|documents|docs|results|records|data|hits|stories|posts|news|rows|entries)"'
    r"\s*:\s*\[",
    re.IGNORECASE,
)
_DEPTH_CHANGE = {"{": 1, "[": 1, "}": -1, "]": -1}

Tokens = Iterator[tuple[str, str]]


def rows(stream: BufferedReader, fields: Fields) -> Iterator[LazyRow]:
    tokens = _tokens(as_text(stream))
    stray = RecordBuffer()
    for source, mark in tokens:
        if mark not in ("[", "{"):
            stray.add(source.strip(", \t\r\n\ufeff"))
            continue
        stray.add(source[:-1].strip(" \t\r\n\ufeff"))
        yield from stray.take(json_row)
        yield from _elements(tokens) if mark == "[" else _object(tokens, fields)
    yield from stray.take(json_row)


def _elements(tokens: Tokens) -> Iterator[LazyRow]:
    """The items of a list whose opening bracket has been read."""
    item, depth = RecordBuffer(), 0
    for source, mark in tokens:
        if depth == 0 and mark in (",", "]"):
            item.add(source[:-1])
            yield from item.take(json_row)
            if mark == "]":
                return
            continue
        item.add(source)
        depth = max(0, depth + _DEPTH_CHANGE.get(mark, 0))
        if depth == 0 and mark == "}":
            yield from item.take(json_row)
    raise UnreadableFileError("the JSON is cut off, or lacks a closing quote or bracket")


def _object(tokens: Tokens, fields: Fields) -> Iterator[LazyRow]:
    """An object whose opening brace has been read: an article, or a wrapper around many."""
    outer, depth, previous = RecordBuffer(), 1, ""
    outer.add("{")
    is_wrapper = None  # settled at the first list with a fitting name
    for source, mark in tokens:
        outer.add(source)
        if mark == "[" and _LIST_OF_ARTICLES.search(previous + source):
            if is_wrapper is None:
                is_wrapper = _lacks_text(outer.text() + "]" + "}" * depth, fields)
            if is_wrapper:
                yield from _elements(tokens)
                outer.add(mark := "]")
                depth += 1
        previous = "" if mark else source
        depth += _DEPTH_CHANGE.get(mark, 0)
        if depth == 0:
            if not (is_wrapper and _lacks_text(outer.text(), fields)):
                yield from outer.take(json_row)
            return
    raise UnreadableFileError("the JSON is cut off, or lacks a closing quote or bracket")


def _lacks_text(source: str, fields: Fields) -> bool:
    with suppress(BadRecordError):
        matches = fields.matches(json_row(source).parse(), "text")
        return not any(value for _, value in matches)
    return False


def _tokens(text: TextIO) -> Tokens:
    """The source in pieces, each with the bracket or comma that ends it, if one does."""
    in_string = False
    while piece := text.readline(PIECE):
        if (len(piece) - len(piece.rstrip("\\"))) % 2:  # keep an escape in one piece
            piece += text.read(1)
        start = 0
        while start < len(piece):
            match = (_REST_OF_STRING if in_string else _UP_TO_MARK).match(piece, start)
            if not match or not match[0]:
                return
            start = match.end()
            in_string ^= match[1] == '"'
            yield match[0], match[1].strip('"')
