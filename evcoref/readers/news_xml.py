"""NewsML-G2, NewsML 1 and NITF: one item a file or many, in any envelope."""

from collections.abc import Iterator
from io import BufferedReader

from lxml import etree

from evcoref.readers.fields import Fields
from evcoref.readers.markup import Element, name_of, paragraphs
from evcoref.readers.rows import (
    MAX_RECORD_SIZE,
    BadRecordError,
    LazyRow,
    UnreadableFileError,
    parsed,
    refused,
)
from evcoref.readers.streams import PIECE

_ITEMS = frozenset(["newsitem", "nitf", "doc"])
_MAX_ITEM_ELEMENTS = 200_000
# For each field, the elements that hold it, best first; "@" names an attribute.
_SOURCES = {
    "text": "body.content inlinedata body text datacontent",
    "title": "headline hl1 title",
    "id": "newsitem@guid publicidentifier newsitemid newsitem@itemid doc-id@id-string doc@id",
    "url": "pubdata@ex-ref",
    "date": "contentcreated firstcreated versioncreated pubdata@date.publication "
    "date.issue@norm date.release@norm story.date@norm newsitem@date date_time",
    "byline": "by byline",
    "dateline": "dateline",
    "slugline": "slugline",
}


def rows(stream: BufferedReader, fields: Fields) -> Iterator[LazyRow]:
    try:
        for item in _items(stream):
            yield _row(item)
    except etree.XMLSyntaxError as error:
        raise UnreadableFileError(f"not well-formed XML: {error}") from error


def _items(stream: BufferedReader) -> Iterator[Element]:
    """Each outermost item, which is dropped from the tree once it has been used."""
    item, n_items, n_elements, last_end = None, 0, 0, 0
    for event, element, n_bytes in _events(stream):
        n_elements += event == "start"
        if n_bytes - last_end > MAX_RECORD_SIZE or n_elements > _MAX_ITEM_ELEMENTS:
            raise UnreadableFileError(
                f"an item is over the limit of {MAX_RECORD_SIZE:,} bytes "
                f"or {_MAX_ITEM_ELEMENTS:,} elements"
            )
        if event == "start" and item is None and name_of(element) in _ITEMS:
            item = element
        elif event == "end" and (item is None or element is item):
            if item is not None:
                yield item
                n_items += 1
            item, n_elements, last_end = None, 0, n_bytes
            element.clear(keep_tail=True)
            while element.getparent() is not None and element.getprevious() is not None:
                del element.getparent()[0]
    if not n_items:
        raise UnreadableFileError("the XML holds no NewsML, NITF or <DOC> item")


def _events(stream: BufferedReader) -> Iterator[tuple[str, Element, int]]:
    parser = etree.XMLPullParser(
        ("start", "end"), resolve_entities=False, load_dtd=False, no_network=True
    )
    n_bytes = 0
    while piece := stream.read1(PIECE):
        if not n_bytes and piece.lstrip().startswith(b"<?xml"):
            piece = piece.lstrip()  # XML forbids blank lines above its declaration
        n_bytes += len(piece)
        try:
            parser.feed(piece)
        finally:  # the items before a fault are good
            yield from ((event, element, n_bytes) for event, element in parser.read_events())
        yield "read", None, n_bytes
    parser.close()


def _row(item: Element) -> LazyRow:
    first: dict[str, Element] = {}
    for element in item.iter():
        first.setdefault(name_of(element), element)
    if "body.head" in first:  # an item with no body.content has no body
        first.pop("body", None)
    try:
        return parsed({field: _value(first, sources) for field, sources in _SOURCES.items()})
    except BadRecordError as error:
        return refused(str(error))


def _value(first: dict[str, Element], sources: str) -> str | None:
    for source in sources.split():
        name, _, attribute = source.partition("@")
        if (element := first.get(name)) is None:
            continue
        if value := element.get(attribute) if attribute else _content(element):
            return value
    return None


def _content(element: Element) -> str:
    if "html" in element.get("contenttype", "") and len(element) == 0:
        from evcoref.readers.html_pages import html_text

        return html_text(element.text or "")
    if name_of(element) == "body.content":  # NITF allows several in a row
        parts = [part for part in element.getparent() if part.tag == element.tag]
        return "\n\n".join(filter(None, map(paragraphs, parts)))
    return paragraphs(element)
