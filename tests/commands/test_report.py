import pytest

from evcoref.cli import main
from evcoref.display import stored
from tests.display.hostile import HOSTILE_RECORDS, Page, assert_harmless
from tests.tables.newsroom import ATTACK, RECORDS, record_of, write_output


@pytest.fixture(autouse=True)
def in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def report(folder):
    assert main(["report", str(folder)]) == 0
    return (folder.parent / "report.html").read_text(encoding="utf-8")


def words(html):
    return " ".join(Page(html).text.split())


def test_the_report_counts_over_all_shards(tmp_path):
    again = record_of(ATTACK, "again")
    html = report(write_output(tmp_path / "out", RECORDS[:2], [*RECORDS[2:4], again], RECORDS[4:]))
    text = words(html)
    assert "6 articles" in text and "10 events 14 mentions" in text
    assert "ok 5 83.3% not_english 1 16.7% spanish: the text is in Spanish" in text
    assert "conflict 6 in all, peak 2 2024-02-01: 2 2024-02-20: 1" in text
    assert "3 events are in articles with no date" in text
    assert "Sample article attack conflict 2 Rebels attack port arrest justice 1" in text
    assert "has not finished" not in text


def test_every_link_leads_to_a_sample(tmp_path):
    page = Page(report(write_output(tmp_path / "out", RECORDS)))
    links = {href[1:] for href in page.values("href") if href.startswith("#")}
    assert {"sample-1", "sample-4"} <= links <= set(page.values("id"))
    assert "Police arrested Ana Ruiz." in page.text


def test_the_size_of_a_batch_changes_nothing(tmp_path, monkeypatch):
    output = write_output(tmp_path / "out", RECORDS)
    whole = report(output)
    monkeypatch.setattr(stored, "BATCH_ROWS", 2)
    monkeypatch.setattr(stored, "BATCH_TEXTS", 1)
    assert report(output) == whole


def test_an_empty_unfinished_output_is_reported_as_such(tmp_path):
    output = write_output(tmp_path / "out", [])
    (output / "_SUCCESS").unlink()
    text = words(report(output))
    assert "has not finished" in text and "0 articles" in text


def test_article_text_stays_text(tmp_path):
    assert_harmless(report(write_output(tmp_path / "out", HOSTILE_RECORDS)))


def test_a_folder_that_is_no_output_is_one_line(tmp_path, capsys):
    assert main(["report", str(tmp_path)]) == 2
    assert "give the folder that `evcoref run --output` wrote" in capsys.readouterr().err
    assert not (tmp_path / "report.html").exists()
