import gzip
import json

import pytest

from evcoref.corpus import GoldMention, read_corpus
from evcoref.errors import EvcorefError
from evcoref.tbf import format_tbf, parse_tbf

SOURCE = (
    '<DOC id="a.1">\r\n<DATE_TIME>2020</DATE_TIME>\r\n<P>Café staff took it over.</P>\r\n'
    "<P>The takeover, a coup, was built.</P></DOC>"
)


def at(*words):
    return [(SOURCE.index(word), SOURCE.index(word) + len(word)) for word in words]


def row(name, words, labels):
    spans = ";".join(f"{start},{end}" for start, end in at(*words.split()))
    return f"gold\ta.1\t{name}\t{spans}\t{words}\t{labels}\n"


TBF = (
    "#BeginOfDocument a.1\n"
    + row("E1", "took over", "Transaction_Transfer-Ownership\tActual")
    + row("E4", "built", "manufacture.artifact\tGeneric")
    + row("E2", "takeover", "Transaction_Transfer-Ownership\tActual")
    + row("E3", "coup", "Unheard_Of\tOther")
    + "@Coreference\tR1\tE2,E3\n@Coreference\tR2\tE1,E2\n@After\tA1\tE1,E4\n#EndOfDocument\n"
)


@pytest.fixture
def gold(tmp_path):
    (tmp_path / "source").mkdir()
    (tmp_path / "source" / "a.1.xml").write_bytes(SOURCE.encode())
    (tmp_path / "gold.tbf").write_text(TBF)
    return tmp_path / "gold.tbf"


def test_tbf_gives_pieces_chains_and_our_labels(gold):
    [document] = read_corpus(gold)
    first, *_ = document.mentions
    assert [first.span, *first.further_spans] == at("took", "over")
    assert [(m.chain, m.type, m.realis) for m in document.mentions] == [
        (0, "transaction", "actual"),
        (0, "transaction", "actual"),
        (0, "other", "other"),
        (1, "business", "other"),
    ]


def test_markup_becomes_spaces_so_offsets_hold(gold):
    [document] = read_corpus(gold)
    assert " ".join(document.text.split()) == (
        "Café staff took it over. The takeover, a coup, was built."
    )
    assert document.text[slice(*document.mentions[-1].span)] == "built"


def test_tbf_saved_on_windows_or_away_from_its_texts_reads_the_same(gold):
    moved = gold.parent / "elsewhere" / "GOLD.TBF"
    moved.parent.mkdir()
    moved.write_text(TBF + "\n", encoding="utf-8-sig", newline="\r\n")
    assert read_corpus(moved, gold.parent / "source") == read_corpus(gold)
    with pytest.raises(EvcorefError, match=r"no source text for document 'a\.1'"):
        read_corpus(moved)


def test_a_source_whose_line_ends_changed_is_refused(gold):
    (gold.parent / "source" / "a.1.xml").write_bytes(SOURCE.replace("\r", "").encode())
    with pytest.raises(EvcorefError, match="offsets do not fit"):
        read_corpus(gold)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("#EndOfDocument", "", "has no #EndOfDocument"),
        ("#BeginOfDocument a.1", "", "is outside"),
        ("E2,E3", "E2,E9", "'E9', which is no mention"),
        ("E4\t", "E4\tt", "character offsets"),
    ],
)
def test_faulty_tbf_names_its_fault(gold, old, new, message):
    gold.write_text(TBF.replace(old, new))
    with pytest.raises(EvcorefError, match=message):
        read_corpus(gold)


def test_written_tbf_reads_back():
    [(name, nuggets)] = parse_tbf(TBF.splitlines())
    assert list(parse_tbf(format_tbf(name, nuggets).splitlines())) == [(name, nuggets)]


def test_json_lines_need_only_text_and_mentions(tmp_path):
    record = {"text": "It rained.", "mentions": [{"start": 3, "end": 9, "chain": "rain"}]}
    path = tmp_path / "corpus.jsonl.gz"
    path.write_bytes(gzip.compress(f"{json.dumps(record)}\r\n\r\n".encode("utf-8-sig")))
    [document] = read_corpus(path)
    assert (document.id, document.annotated, document.pronouns) == ("1", [(0, 10)], None)
    assert document.mentions == [GoldMention(span=(3, 9), chain=0)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "No such file"),
        (b"", "holds no document"),
        (b"\xff\xfe{", "not UTF-8"),
        (b'{"text": ""}\n{"te', "line 2 is not"),
        (b"[1]", "line 1 is not"),
        (b'{"text": null}', "not a string"),
        (b'{"body": ""}', "lacks the field 'text'"),
        (b'{"text": "a", "mentions": [{"start": 0, "end": 5, "chain": 0}]}', "0,5 is no span"),
        (b'{"text":"a","mentions":[{"start":0,"end":1,"chain":0,"type":"x"}]}', "'x' is none of"),
    ],
)
def test_a_faulty_corpus_gets_one_line(tmp_path, content, message):
    path = tmp_path / "corpus.jsonl"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(EvcorefError, match=message):
        read_corpus(path)
