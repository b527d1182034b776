import json
from datetime import UTC, datetime

import pytest


@pytest.fixture
def article(read):
    return lambda row, **fields: read("a.jsonl", json.dumps(row), **fields)[0]


@pytest.mark.parametrize(
    ("title", "body", "text"),
    [
        ("Fire", " It burned.\r\n", "Fire\n\n It burned.\r\n"),
        ("Mill burns", "Mill burns\nIt fell.", "Mill burns\nIt fell."),
        (None, "e\u0301 😀", "e\u0301 😀"),
        (" ", "It burned.", "It burned."),
        ("Fire", None, "Fire"),
        (None, None, ""),
        (1984, "It sold out.", "1984\n\nIt sold out."),
        ("Fire", ["One.", "Two."], "Fire\n\nOne.\n\nTwo."),
        (None, "<b>As</b> typed &amp; kept", "<b>As</b> typed &amp; kept"),
    ],
)
def test_text_is_title_blank_line_and_body(article, title, body, text):
    found = article({"title": title, "text": body})
    assert (found.text, found.refusal) == (text, None)


@pytest.mark.parametrize(
    "row",
    [
        {"ID": 7, "Headline": "Fire", "BODY": "It burned.", "Pub Date": "2020-01-02"},
        {"id": 7, "title": "Fire", "text": None, "content": "It burned.", "date": 20200102},
        {"docId": "7", "_source": {"title": "Fire", "text": "It burned.", "date": "2 Jan 2020"}},
        {
            "_id": {"$oid": "7"},
            "title": "Fire",
            "text": "It burned.",
            "date": {"$date": 1577923200},
        },
        {
            "id": 7,
            "date": "2020-01-02T00:00:00",
            "title": {"rendered": "Fire"},
            "content": {"rendered": "<p>It <i>burned</i>.</p>"},
        },
        {
            "uri": "7",
            "versioncreated": "2020-01-02T00:00:00Z",
            "headlines": [{"role": "sub", "value": "More"}, {"role": "main", "value": "Fire"}],
            "bodies": [{"contenttype": "text/html", "value": "<p>It burned.</p>"}],
        },
        {"uri": "7", "headline": "Fire", "body_html": "<p>It burned.", "firstcreated": "2020-1-2"},
    ],
)
def test_usual_shapes_give_the_same_article(article, row):
    found = article(row)
    assert (found.doc_id, found.text) == ("7", "Fire\n\nIt burned.")
    assert found.published == datetime(2020, 1, 2, tzinfo=UTC)


def test_named_fields_win_and_may_be_nested(article):
    row = {"text": "No.", "Doc": {"Parts": [{"prose": "Yes."}], "tags": ["é", 1]}, "a.b": True}
    found = article(row, text="doc.parts.0.prose", keep=("doc.tags", "a.b", "absent"))
    assert found.text == "Yes."
    assert found.extra == {"doc.tags": '["é", 1]', "a.b": "true", "absent": None}


@pytest.mark.parametrize(
    ("value", "doc_id"),
    [
        (0, "0"),
        (1.0, "1"),
        (1.5, "1.5"),
        (10**30 + 1, "1" + "0" * 29 + "1"),
        ("007", "007"),
        ("", None),
        (None, None),
        (float("nan"), None),
    ],
)
def test_ids(article, value, doc_id):
    assert article({"id": value, "text": "x"}).doc_id == doc_id


def test_a_lone_surrogate_is_one_replacement_in_every_field(article, read):
    found = article(
        dict.fromkeys(["id", "url", "title", "text", "k"], "a\ud83db\udc80"), keep=("k",)
    )
    values = {found.doc_id, found.url, found.title, found.text, found.extra["k"]}
    assert values == {"a\ufffdb\ufffd"}
    assert read("raw.jsonl", b'{"text": "a\xed\xa0\xbdb"}')[0].text == "a\ufffdb"


def test_a_text_that_is_no_text_is_unreadable_but_keeps_its_id(article):
    found = article({"id": "a", "text": 12})
    assert (found.doc_id, found.refusal) == ("a", "unreadable")
    assert "holds no text" in found.error
