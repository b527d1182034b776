"""Web archives: the HTML pages of a WARC file and the texts of a WET file."""

from collections.abc import Iterator
from functools import partial
from io import BufferedReader, BytesIO

from warcio.archiveiterator import WARCIterator
from warcio.bufferedreaders import BufferedReader as DecodingReader
from warcio.bufferedreaders import ChunkedDataReader
from warcio.exceptions import ArchiveLoadFailed
from warcio.recordloader import ArcWarcRecord
from warcio.statusandheaders import StatusAndHeadersParserException

from evcoref.readers.fields import Fields
from evcoref.readers.rows import (
    MAX_RECORD_SIZE,
    OVERSIZED,
    BadRecordError,
    LazyRow,
    Row,
    UnreadableFileError,
)
from evcoref.readers.streams import BUFFER_BYTES, validated

_CUT_OFF = "the last WARC record is cut off"


class _Metered:
    """warcio reads headers of any length; this stream gives out only what it is allowed to."""

    def __init__(self, stream: BufferedReader) -> None:
        self._stream = stream
        self._offset = 0
        self._end = BUFFER_BYTES

    def allow(self, n_bytes: int) -> None:
        self._end = self._offset + n_bytes + BUFFER_BYTES

    def read(self, size: int = -1) -> bytes:
        if self._offset > self._end:
            raise UnreadableFileError(f"WARC headers are over the limit of {BUFFER_BYTES:,} bytes")
        data = self._stream.read1(size)
        self._offset += len(data)
        return data

    def tell(self) -> int:
        return self._offset


def rows(stream: BufferedReader, fields: Fields) -> Iterator[LazyRow]:
    metered = _Metered(stream)
    records = WARCIterator(metered)
    try:
        for record in records:
            if record.length is None or not record.rec_headers.get_header("Content-Length"):
                raise UnreadableFileError(_CUT_OFF)
            metered.allow(record.length)
            payload = record.raw_stream.read(MAX_RECORD_SIZE + 1) if _is_article(record) else None
            while record.raw_stream.read(BUFFER_BYTES):
                pass
            if record.raw_stream.limit > 0:
                raise UnreadableFileError(_CUT_OFF)
            metered.allow(0)
            if payload is not None:
                yield OVERSIZED if len(payload) > MAX_RECORD_SIZE else _lazy(record, payload)
    # warcio raises AttributeError at a response that has no URI.
    except (ArchiveLoadFailed, StatusAndHeadersParserException, AttributeError) as error:
        raise UnreadableFileError(f"not valid WARC: {str(error)[:100]!r}") from error
    if records.offset < metered.tell():  # warcio takes a cut after the headers for the end
        raise UnreadableFileError(_CUT_OFF)


def _is_article(record: ArcWarcRecord) -> bool:
    """Requests, redirects, error pages, images and the like are no articles."""
    if record.rec_type == "conversion":
        return True
    if record.http_headers and record.http_headers.get_statuscode() != "200":
        return False
    kind = _header(record, "Content-Type") or _header(record, "WARC-Identified-Payload-Type")
    return record.rec_type in ("response", "resource") and "html" in (kind or "html").lower()


def _header(record: ArcWarcRecord, name: str) -> str | None:
    headers = record.rec_headers if name.startswith("WARC") else record.http_headers
    return (headers or record.rec_headers).get_header(name)


def _lazy(record: ArcWarcRecord, payload: bytes) -> LazyRow:
    # The day of the crawl is not the day of publication, so it is only there for --keep.
    known = {"url": _header(record, "WARC-Target-URI"), "crawled": _header(record, "WARC-Date")}
    if record.rec_type == "conversion":
        return LazyRow(len(payload), partial(_parse_text, payload, known))
    names = ("Content-Type", "Content-Encoding", "Transfer-Encoding")
    headers = [(_header(record, name) or "").lower() for name in names]
    return LazyRow(len(payload), partial(_parse_response, payload, known, *headers))


def _parse_text(payload: bytes, known: Row) -> Row:
    """Common Crawl puts the page's title on the first line."""
    text = validated(payload)
    title, _, rest = text.partition("\n")
    return {**known, "title": title.strip() if rest.strip() else None, "text": text}


def _parse_response(payload: bytes, known: Row, kind: str, coding: str, transfer: str) -> Row:
    from evcoref.readers.html_pages import parse_page

    if coding not in ("", "identity", "none", "utf-8", "gzip", "deflate"):
        raise BadRecordError(f"the page's Content-Encoding, {coding}, is not supported")
    if "chunked" in transfer:
        payload = ChunkedDataReader(BytesIO(payload)).read()
    if coding in ("gzip", "deflate"):
        payload = DecodingReader(BytesIO(payload), decomp_type=coding).read(MAX_RECORD_SIZE + 1)
    if len(payload) > MAX_RECORD_SIZE:
        return OVERSIZED.parse()
    return {**parse_page(payload, kind, known["url"]), **known}
