"""Web pages: the article, without menus, advertisements and comments."""

import re
from collections.abc import Iterator
from functools import partial
from io import BufferedReader

import lxml.html
from w3lib.encoding import html_to_unicode

from evcoref.readers.fields import Fields
from evcoref.readers.markup import paragraphs
from evcoref.readers.rows import MAX_RECORD_SIZE, OVERSIZED, BadRecordError, LazyRow, Row

_MAX_TAGS = 100_000
_WHOLE_PAGE = re.compile(r"<html[\s>]", re.IGNORECASE)
_XML_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
# Only dates that the page states; and without max_date, the result would depend on the clock.
_DATE_SEARCH = {"original_date": True, "extensive_search": False, "max_date": "2199-12-31"}


def rows(stream: BufferedReader, fields: Fields) -> Iterator[LazyRow]:
    page = stream.read(MAX_RECORD_SIZE + 1)
    if len(page) > MAX_RECORD_SIZE:
        yield OVERSIZED
    elif page.strip():
        yield LazyRow(len(page), partial(parse_page, page))


def parse_page(page: bytes, content_type: str | None = None, url: str | None = None) -> Row:
    """The bytes are in the encoding that the page or its server declares, or else in UTF-8."""
    encoding, source = html_to_unicode(content_type, page)
    row = _article(source, url)
    damaged = "\ufffd" in f"{row['title']}{row['text']}"
    if damaged and "\ufffd" not in page.decode(encoding, errors="ignore"):
        raise BadRecordError(
            f"the page is not valid {encoding}: declare its encoding in <meta charset>, "
            "or save it as UTF-8"
        )
    return row


def html_text(source: str) -> str:
    """The text of a field that holds HTML: an article's body, or a whole page."""
    if _WHOLE_PAGE.search(source):
        return _article(source, None)["text"] or ""
    _check_tags(source)
    source = _XML_DECLARATION.sub("", source)
    return paragraphs(lxml.html.document_fromstring(f"<html><body>{source}").body)


def _article(source: str, url: str | None) -> Row:
    from trafilatura import bare_extraction
    from trafilatura.settings import Extractor

    _check_tags(source)
    options = Extractor(url=url, comments=False, with_metadata=True, date_params=_DATE_SEARCH)
    found = bare_extraction(source, options=options)
    if found is None or isinstance(found, dict):
        return {"title": None, "text": None, "url": url}
    return {
        "title": found.title,
        "text": "\n\n".join(filter(str.strip, (found.text or "").splitlines())),
        "url": url or found.url,
        "date": found.date,
        "author": found.author,
        "site": found.sitename,
    }


def _check_tags(source: str) -> None:
    if source.count("<") > _MAX_TAGS:
        raise BadRecordError(f"the page is over the limit of {_MAX_TAGS:,} tags", "too_long")
