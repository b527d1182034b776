from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone

import pyarrow.parquet as pq

from evcoref.tables import FORMAT_KEY, SCHEMAS, from_tables, to_tables
from tests.tables.newsroom import ARREST, RECORDS, REFUSED, record_of, write_output


def test_an_event_row_holds_all_that_describes_it():
    assert to_tables(RECORDS)["events"].to_pylist()[0] == {
        "doc_key": "key-arrest",
        "doc_id": "arrest",
        "event_id": "key-arrest-0",
        "published": datetime(2024, 1, 31, 23, 50),
        "lemma": "arrest",
        "type": "justice",
        "realis": "actual",
        "agent": "Police",
        "patient": "Ana Ruiz",
        "n_mentions": 3,
        "first_sentence": 0,
        "last_sentence": 2,
        "is_main": True,
        "context": "Police arrested Ana Ruiz.",
        "lemmas": ["detain", "arrest"],
        "title": "Mayor detained",
        "url": "https://example.org/arrest",
    }


def test_the_tables_agree_with_each_other():
    documents, mentions, events = (table.to_pylist() for table in to_tables(RECORDS).values())
    texts = {row["doc_key"]: row["text"] for row in documents}
    assert [row["n_events"] for row in documents] == [3, 2, 2, 1, 0]
    for row in mentions:
        assert texts[row["doc_key"]][row["start_char"] : row["end_char"]] == row["text"]
    for row in events:
        assert row["n_mentions"] == sum(each["event_id"] == row["event_id"] for each in mentions)


def test_event_ids_differ_where_document_ids_repeat():
    twins = [record_of(ARREST, "same", key=key) for key in ("one", "two")]
    assert len(set(to_tables(twins)["events"]["event_id"].to_pylist())) == 6


def test_the_schema_does_not_depend_on_the_rows():
    for records in ([], [record_of(REFUSED)], RECORDS):
        assert {name: table.schema for name, table in to_tables(records).items()} == SCHEMAS


def test_records_come_back_from_their_files(tmp_path):
    write_output(tmp_path, RECORDS)
    tables = {name: pq.read_table(tmp_path / name) for name in SCHEMAS}
    assert all(table.schema.metadata[FORMAT_KEY] == b"1" for table in tables.values())
    assert [
        replace(each, article=replace(each.article, position=0)) for each in from_tables(tables)
    ] == RECORDS


def test_a_zoned_time_is_stored_in_utc():
    lima = datetime(2024, 1, 31, 22, tzinfo=timezone(timedelta(hours=-5)))
    (record,) = from_tables(to_tables([record_of(ARREST, published=lima)]))
    assert record.article.published == datetime(2024, 2, 1, 3, tzinfo=UTC)


def test_a_huge_title_is_stored_once():
    tables = to_tables([record_of(ARREST, title="x" * 100_000)])
    assert len(tables["documents"]["title"][0].as_py()) == 100_000
    assert tables["events"].nbytes < 2_000
