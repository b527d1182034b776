import gzip
from datetime import UTC, datetime

import pytest

from evcoref.readers.rows import MAX_RECORD_SIZE

FIRST = "A fire destroyed the old café on Monday, and the owners said that they would build again."
SECOND = "Firefighters from three towns fought the blaze for six hours, and nobody was hurt. " * 3
TEXT = f"Fire destroys old café\n\n{FIRST}\n\n{SECOND.strip()}"
PAGE = f"""<!DOCTYPE html><html><head><title>Daily Bugle | Fire destroys old café</title>
<meta property="article:published_time" content="2020-01-02T00:00:00Z">
<script>var tracker = 1;</script></head><body><h1>Daily Bugle</h1>
<nav><a href="/">Home</a> <a href="/sport">Sport</a></nav>
<article><h2>Fire destroys old café</h2><p>{FIRST}</p><p>{SECOND}</p></article>
<div id="comments"><p>What a shame, I liked that place.</p></div>
<footer>All rights reserved</footer></body></html>"""


def record(kind, block, content_type="application/http"):
    headers = (
        f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: http://example.org/fire\r\n"
        f"WARC-Date: 2024-05-18T01:58:10Z\r\nContent-Type: {content_type}\r\n"
        f"Content-Length: {len(block)}\r\n\r\n"
    )
    return headers.encode() + block + b"\r\n\r\n"


def response(body, headers="Content-Type: text/html", status="200 OK"):
    return record("response", f"HTTP/1.1 {status}\r\n{headers}\r\n\r\n".encode() + body)


@pytest.mark.parametrize(
    "content",
    [
        PAGE,
        PAGE.encode("utf-16"),
        PAGE.replace("<head>", "<head><meta charset=latin1>").encode("l1"),
    ],
    ids=range(3),
)
def test_a_page_loses_its_boilerplate(read, content):
    [found] = read("a.html", content)
    assert (found.text, found.published) == (TEXT, datetime(2020, 1, 2, tzinfo=UTC))


def test_an_undeclared_encoding_is_not_guessed(read):
    [found] = read("a.html", PAGE.encode("cp1252"))
    assert found.refusal == "unreadable"
    assert "<meta charset>" in found.error


def test_a_page_with_no_markup_or_too_much(read):
    assert read("a.html", f"<p>{FIRST}</p>")[0].text == FIRST
    assert read("a.html", "<b>" * 100_001)[0].refusal == "too_long"


def test_only_the_pages_of_a_crawl_are_articles(read):
    packed = gzip.compress(PAGE.encode())
    records = [
        record("warcinfo", b"software: test", "application/warc-fields"),
        record("request", b"GET /fire HTTP/1.1\r\n\r\n"),
        response(PAGE.encode(), status="404 Not Found"),
        response(b"\x89PNG" * 600_000, "Content-Type: image/png"),
        response(PAGE.encode("cp1252"), "Content-Type: text/html; charset=windows-1252"),
        response(
            b"%x\r\n%s\r\n0\r\n\r\n" % (len(packed), packed),
            "Content-Type: text/html\r\nContent-Encoding: gzip\r\nTransfer-Encoding: chunked",
        ),
    ]
    found = read("a.warc.gz", b"".join(map(gzip.compress, records)))
    assert [(each.url, each.text) for each in found] == [("http://example.org/fire", TEXT)] * 2


def test_huge_pages_cost_themselves_alone(read):
    huge = b"x" * (MAX_RECORD_SIZE + 1)
    bomb = response(gzip.compress(huge), "Content-Type: text/html\r\nContent-Encoding: gzip")
    found = read("a.warc", response(huge) + bomb + response(PAGE.encode()))
    assert [article.refusal for article in found] == ["too_long", "too_long", None]


def test_wet_text_is_unaltered_and_the_crawl_is_no_date(read):
    [found] = read("a.warc.wet", record("conversion", TEXT.encode()), keep=("crawled",))
    assert (found.title, found.text, found.published) == ("Fire destroys old café", TEXT, None)
    assert found.extra == {"crawled": "2024-05-18T01:58:10Z"}


@pytest.mark.parametrize("whole", [record("conversion", b"It burned."), response(b"<p>It burned.")])
def test_a_cut_anywhere_in_a_record_is_noticed(read_until_fault, whole):
    for cut in range(1, len(whole) - 4):
        assert len(read_until_fault("a.warc", whole + whole[:cut], "cannot read")) == 1, cut


def test_endless_headers_are_refused(read_until_fault):
    assert not read_until_fault("a.warc", b"WARC/1.0\r\nX: " + b"x" * 3_000_000, "over the limit")
