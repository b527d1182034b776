"""Web pages: the article, without menus, advertisements and comments."""

import re
import warnings
from collections.abc import Iterator
from functools import partial
from io import BufferedReader
from typing import Any

import lxml.html
from w3lib.encoding import html_body_declared_encoding, html_to_unicode, http_content_type_encoding

from evcoref.readers.fields import Fields
from evcoref.readers.markup import Element, paragraphs
from evcoref.readers.rows import MAX_RECORD_SIZE, OVERSIZED, BadRecordError, LazyRow, Row

_MAX_TAGS = 100_000
_WHOLE_PAGE = re.compile(r"<html[\s>]", re.IGNORECASE)
_XML_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
# Only dates that the page states; and without max_date, the result would depend on the clock.
_DATE_SEARCH: Any = {"original_date": True, "extensive_search": False, "max_date": "2199-12-31"}


def rows(stream: BufferedReader, fields: Fields) -> Iterator[LazyRow]:
    page = stream.read(MAX_RECORD_SIZE + 1)
    is_oversized = len(page) > MAX_RECORD_SIZE
    yield OVERSIZED if is_oversized else LazyRow(len(page), partial(parse_page, page))


def parse_page(page: bytes, content_type: str | None = None, url: str | None = None) -> Row:
    """The bytes are in the encoding that the page or its server declares, or else in UTF-8."""
    declared = http_content_type_encoding(content_type) or html_body_declared_encoding(page)
    encoding, source = html_to_unicode(f"text/html; charset={declared or 'utf-8'}", page)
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
    with warnings.catch_warnings(action="ignore"):  # about proxies for downloads, never made here
        from trafilatura import bare_extraction, load_html
        from trafilatura.settings import Extractor

    _check_tags(source)
    tree = load_html(source if _WHOLE_PAGE.search(source) else f"<html>{source}</html>")
    if tree is None:
        raise BadRecordError("the page is not HTML")
    headline = _heading_in_title(tree)
    options = Extractor(url=url, comments=False, with_metadata=True, date_params=_DATE_SEARCH)
    found: Any = bare_extraction(tree, options=options)
    if found is None:
        return {"title": headline, "text": None, "url": url}
    return {
        "title": headline or found.title,
        "text": paragraphs(found.body),
        "url": url or found.url,
        "date": found.date,
        "author": found.author,
        "site": found.sitename,
    }


def _heading_in_title(tree: Element) -> str | None:
    """Without a declared headline, trafilatura takes the <h1>, which may be the site's name."""
    if tree.xpath("//meta[@property='og:title']"):
        return None
    title = " ".join(tree.findtext(".//title", "").split())
    headings = (" ".join(each.text_content().split()) for each in tree.iter("h1", "h2"))
    return max((each for each in headings if each in title), key=len, default=None)


def _check_tags(source: str) -> None:
    if source.count("<") > _MAX_TAGS:
        raise BadRecordError(f"the page is over the limit of {_MAX_TAGS:,} tags", "too_long")
