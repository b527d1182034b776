import csv
import io
import random

import pytest

from evcoref.readers.rows import MAX_RECORD_SIZE


def outcomes(articles):
    return [article.refusal or (article.doc_id, article.text) for article in articles]


@pytest.mark.parametrize(
    "content",
    [
        'id,text\n1,"A, b."\n2,C.\n',
        '\ufeff"ID";" Text "\r\n1;A, b.\r\n\r\n;\r\n2;C.',
        "sep=|\nid|text\n1|A, b.\n2|C.\n",
        "id\ttext\r1\tA, b.\r2\tC.\r".encode("utf-16"),
        'Article\nExported: today, by me\n,\nid,text\n1,"A, b."\n2,C.\n',
        'id, text\n1, "A, b."\n2, C.\n',
        'id,text,\n1,"A, b.",\n2,C.,\n',
        ',id,title,text\n0,1.0,NA,"A, b."\n1,2.0,,C.\n',
        'id,text\n1,"A, b."\n\ufeffid,text\n2,C.\n',
        'id,text,note\n1,"A, b."\n2,C.,x\n',
    ],
    ids=range(10),
)
def test_files_as_people_save_them(read, content):
    assert outcomes(read("a.csv", content)) == [("1", "A, b."), ("2", "C.")]


def test_one_column_and_named_columns(read):
    assert outcomes(read("a.csv", 'text\n"A; b, c."\nD|e.\n')) == [
        (None, "A; b, c."),
        (None, "D|e."),
    ]
    [found] = read("a.csv", "My list\nref;prose;land\n1;A.;NA\n", text="prose", keep=("land",))
    assert (found.text, found.extra) == ("A.", {"land": "NA"})


def test_a_row_is_not_taken_for_the_header(read_until_fault):
    content = "ref,kind,prose\n1,article,A.\n2,article,B.\n"
    assert not read_until_fault("a.csv", content, "no text field .*'prose'")


def test_tab_separated_quotes_may_be_plain_text(read):
    found = read("a.tsv", 'id\ttext\n1\t"No," she said.\n2\t"Never\n3\tC.\n4\t"D\n\nE."\n')
    assert [article.text for article in found] == ['"No," she said.', '"Never', "C.", "D\n\nE."]


@pytest.mark.parametrize("bad", ['2,"unclosed', '2,"a "b" c"', "2,unquoted, comma", "2"])
def test_a_broken_row_costs_itself_alone(read, bad):
    found = read("a.csv", f'id,text\n1,A.\n{bad}\n3,C.\n4,"D.\nE."\n')
    assert outcomes(found) == [("1", "A."), "unreadable", ("3", "C."), ("4", "D.\nE.")]


def test_a_cut_off_cell_is_not_taken_for_a_whole_one(read):
    assert outcomes(read("a.csv", 'id,text\n1,A.\n2,"B and')) == [("1", "A."), "unreadable"]


def test_a_long_cell_is_read_whole(read):
    assert len(read("a.csv", f"text\n{'x' * 400_000}\n")[0].text) == 400_000


@pytest.mark.parametrize("header", ["id,text", "ref,text"])
@pytest.mark.parametrize("end", ["", '""\n'])
def test_a_huge_cell_is_too_long(read, header, end):
    cell = ("x" * 100_000 + end) * (MAX_RECORD_SIZE // 100_000 + 5)
    found = read("a.csv", f'{header}\n1,"{cell}"\n2,B.\n')
    assert [article.refusal or article.text for article in found] == ["too_long", "B."]


def test_whatever_the_csv_module_writes_comes_back(read):
    rng = random.Random(0)
    for _ in range(60):
        texts = ["x" + "".join(rng.choices('ab ,;|\t"\n\r\0é\u2028', k=20)) for _ in range(5)]
        content = io.StringIO()
        quoting = rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
        writer = csv.writer(content, delimiter=rng.choice(",;|\t"), quoting=quoting)
        writer.writerows([("n", "text"), *enumerate(texts)])
        assert [article.text for article in read("a.csv", content.getvalue())] == texts
