"""Gigaword-style SGML: <DOC> after <DOC>, with no root and no strict escaping."""

import html
import re
from collections.abc import Iterator
from functools import partial
from io import BufferedReader

from evcoref.readers.fields import Fields
from evcoref.readers.markup import join_paragraphs, split_at_blank_lines
from evcoref.readers.rows import LazyRow, RecordBuffer, Row, UnreadableFileError, refused
from evcoref.readers.streams import PIECE, as_text, validated

_DOC_TAG = re.compile(r"(<DOC(?=[\s>])|</DOC>)", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][\w.:-]*+(?:\s+[\w.:-]++\s*=[^<>]*+)?\s*+/?>")
_PARAGRAPH_TAG = re.compile(r"</?(?:P|POST|TURN)(?:\s[^<>]*)?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,32};")
_DATE_IN_ID = re.compile(r"(?<!\d)(?:19|20)\d{6}(?!\d)")


def rows(stream: BufferedReader, fields: Fields) -> Iterator[LazyRow]:
    document, is_open, n_documents = RecordBuffer(), False, 0
    for piece in _pieces(stream):
        if piece.upper() == "<DOC":
            if is_open:
                yield refused("the <DOC> has no </DOC>")
            document, is_open, n_documents = RecordBuffer(), True, n_documents + 1
        if is_open:
            document.add(piece)
        if piece.upper() == "</DOC>":
            yield from document.take(_lazy) if is_open else [refused("the </DOC> has no <DOC>")]
            is_open = False
    if is_open:
        raise UnreadableFileError("the last <DOC> is cut off")
    if not n_documents:
        raise UnreadableFileError("the SGML holds no <DOC>")


def _pieces(stream: BufferedReader) -> Iterator[str]:
    """The source, with each opening "<DOC" and each "</DOC>" as a piece of its own."""
    text, held = as_text(stream), ""
    while piece := text.readline(PIECE):
        piece, held = held + piece, ""
        cut = piece.rfind("<", -len("</DOC"))
        if cut >= 0:  # a tag may go on in the next piece
            piece, held = piece[:cut], piece[cut:]
        yield from filter(None, _DOC_TAG.split(piece))
    yield from filter(None, [held])


def _lazy(source: str) -> LazyRow:
    return LazyRow(len(source), partial(_parse, source))


def _parse(source: str) -> Row:
    source = validated(source)
    doc_id = _attribute(source, "id") or _element(source, "DOCID|DOCNO")
    date_in_id = _DATE_IN_ID.search(doc_id or "")
    return {
        "id": doc_id,
        "title": _element(source, "HEADLINE|HL|HEAD|TITLE"),
        "text": _element(source, "TEXT") or _element(source, "BODY"),
        "date": _element(source, "DATE_TIME|DATETIME|DATE"),
        "created": date_in_id and date_in_id[0],
        "dateline": _element(source, "DATELINE"),
        "type": _attribute(source, "type"),
    }


def _attribute(source: str, name: str) -> str | None:
    match = re.match(rf"""<DOC[^>]*?\s{name}\s*=\s*["']?([^"'\s>]+)""", source, re.IGNORECASE)
    return match[1] if match else None


def _element(source: str, names: str) -> str | None:
    """The text from the first opening tag to its closing tag, or to the document's end."""
    opening = re.search(rf"<({names})(?:\s[^<>]*)?>", source, re.IGNORECASE)
    if not opening:
        return None
    content = re.split(rf"(?i)</{opening[1]}>", source[opening.end() :], maxsplit=1)[0]
    found = _PARAGRAPH_TAG.split(content)
    if len(found) == 1:
        found = split_at_blank_lines(content)
    return join_paragraphs([_unescaped(_TAG.sub("", paragraph)) for paragraph in found])


def _unescaped(text: str) -> str:
    """Only entities with their semicolon: the "&copy" in a URL is none."""
    return _ENTITY.sub(lambda match: html.unescape(match[0]), text)
