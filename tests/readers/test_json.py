import json
import random

import pytest

from evcoref.readers.rows import MAX_RECORD_SIZE

ROWS = [{"id": "a", "text": 'One, "quoted" ]}.'}, {"id": "b", "text": "Two\u2028\\"}]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)


def outcomes(articles):
    return [article.refusal or article.text for article in articles]


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize(
    "content",
    [
        LINES,
        "\n \n" + LINES.replace("\n", "\r\n\r\n"),
        LINES.encode("utf-16"),
        "".join("\ufeff" + json.dumps(row) + "\n" for row in ROWS),
        json.dumps(ROWS),
        json.dumps(ROWS, indent=2),
        json.dumps(ROWS)[:-1] + ",]",
        "".join(json.dumps(row, indent=2) for row in ROWS),
        json.dumps({"status": "ok", "tags": [{"a": 1}], "articles": ROWS, "total": 2}, indent=1),
        json.dumps({"hits": {"hits": [{"_source": row} for row in ROWS]}}, indent=1),
    ],
    ids=range(10),
)
def test_every_layout_under_either_name(read, name, content):
    assert outcomes(read(name, content)) == [row["text"] for row in ROWS]


@pytest.mark.parametrize(
    "row", [{"text": "Mine.", "items": [{"text": "No."}]}, {"data": [], "text": "Mine."}]
)
def test_an_article_with_a_list_is_no_wrapper(read, row):
    assert outcomes(read("a.json", json.dumps(row))) == ["Mine."]


@pytest.mark.parametrize("bad", [b'{"text": "cut', b"[1]", b"null", b'{"id": 1}', b"[" * 10**5])
def test_a_broken_line_costs_itself_alone(read, bad):
    found = read("a.jsonl", b'{"text": "a"}\n\n' + bad + b'\n{"text": "b"}')
    assert outcomes(found) == ["a", "unreadable", "b"]
    assert [article.position for article in found] == [0, 1, 2]


def test_a_broken_element_costs_itself_alone(read):
    found = read("a.json", '[{"text": "a"}, {"text": oops}, null, {"text": "b"}]')
    assert outcomes(found) == ["a", "unreadable", "unreadable", "b"]


@pytest.mark.parametrize("form", ['{"text":"%s"}\n{"text":"b"}', '[{"text":"%s"},{"text":"b"}]'])
def test_a_huge_record_is_too_long(read, form):
    assert outcomes(read("a.json", form % ("x" * MAX_RECORD_SIZE))) == ["too_long", "b"]


def test_a_cut_off_list_yields_what_it_can(read_until_fault):
    found = read_until_fault("a.json", '{"articles": [{"text": "a"}, {"text": "b', "cut off")
    assert outcomes(found) == ["a"]


def test_any_text_survives_a_list_of_any_layout(read):
    rng = random.Random(0)
    for _ in range(20):
        lengths = rng.choices([1, 30, 9000], k=4)
        texts = ["x" + "".join(rng.choices('\\\\"[]{},: \né😀', k=length)) for length in lengths]
        layout = {"indent": rng.choice([None, 1]), "ensure_ascii": rng.random() < 0.5}
        content = json.dumps([{"n": [{}], "text": text} for text in texts], **layout)
        assert outcomes(read("a.json", content)) == texts
