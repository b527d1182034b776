"""Vanished and unreadable files, bad documents, damaged shards and other people's files."""

import shutil

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from evcoref.cluster import reader
from evcoref.readers import read_records
from evcoref.tables import FORMAT_KEY, SCHEMAS
from tests.cluster.bench import TABLES, bulky, read_output, record, text
from tests.cluster.in_process import Crash


def rows_of(bench, doc_id):
    return [row for table in TABLES for row in bench.rows(table) if row["doc_id"] == doc_id]


def test_a_vanished_file_keeps_its_rows_in_a_rewritten_pack_until_pruned(bench, capsys):
    gone = bench.write("a.jsonl", [record("a", date="2024-05-06T07:08:09+02:00", desk="world")])
    bench.write("b.jsonl", [record("b", desk="home")])
    bench.run("--keep", "desk")
    stored = rows_of(bench, "a")
    gone.unlink()
    bench.write("b.jsonl", [record("c", desk="home")])
    assert bench.run("--keep", "desk") == 0
    assert (rows_of(bench, "a"), bench.ids(), bench.computed) == (stored, ["a", "c"], [text("c")])
    assert bench.summary["vanished_files"] == [str(gone)]
    assert str(gone) in capsys.readouterr().err
    assert bench.run("--keep", "desk", "--prune") == 0
    assert (bench.computed, bench.summary["pruned_files"]) == ([], [str(gone)])
    bench.assert_like_a_fresh_run("--keep", "desk")


def test_a_file_that_comes_back_after_a_change_of_model_is_redone(bench):
    gone = bench.write("a.jsonl", [record("a")])
    bench.write("b.jsonl", [record("b")])
    bench.run()
    stored = rows_of(bench, "a")
    gone.rename(bench.folder / "away")
    bench.model = bench.control.model(confidence=0.75)
    bench.run()
    assert (rows_of(bench, "a"), bench.computed) == (stored, [text("b")])
    (bench.folder / "away").rename(gone)
    bench.run()
    assert bench.computed == [text("a")]
    bench.assert_like_a_fresh_run()


def test_prune_looks_only_under_the_input_and_refuses_an_empty_one(bench, capsys):
    paths = [bench.write(name, [record(name)]) for name in ("x/1.jsonl", "x/2.jsonl", "xy/3.jsonl")]
    bench.run()
    paths[1].unlink()
    paths[2].unlink()
    assert bench.run("--prune", inputs=[bench.archive / "x"]) == 0
    assert bench.ids() == ["x/1.jsonl", "xy/3.jsonl"]
    assert bench.run("--prune", inputs=[bench.archive / "xy"]) == 2
    assert "no input files" in capsys.readouterr().err
    assert bench.ids() == ["x/1.jsonl", "xy/3.jsonl"]


def test_other_inputs_into_the_same_folder_add_up(bench):
    paths = [bench.write(name, [record(name)]) for name in ("a.jsonl", "b.jsonl", "sub/c.jsonl")]
    for path in paths:
        assert bench.run("--prune", inputs=[path]) == 0
    assert bench.ids() == ["a.jsonl", "b.jsonl", "sub/c.jsonl"]
    bench.run()
    assert bench.computed == []
    bench.assert_like_a_fresh_run()


@pytest.mark.parametrize("share_left", [0.01, 0.5, 0.99])
def test_a_stored_file_that_is_cut_off_costs_no_result(bench, capsys, share_left):
    records = [*bulky(range(12)), *({"text": text(f"no id {n}")} for n in range(3))]
    path = bench.write("a.jsonl.gz", records)
    bench.run()
    stored, content = bench.rows("mentions"), path.read_bytes()
    path.write_bytes(content[: int(len(content) * share_left)])
    for _ in range(2):
        assert bench.run() == 1
        assert not bench.is_complete
        assert sorted(bench.rows("mentions"), key=repr) == sorted(stored, key=repr)
        causes = [row["error"] for row in bench.rows() if row["status"] != "ok"]
        assert causes == [bench.summary["unreadable_files"][str(path)]]
        assert causes[0] in capsys.readouterr().err
    path.write_bytes(content)
    assert (bench.run(), bench.computed) == (0, [])
    bench.assert_like_a_fresh_run()


def test_a_broken_link_is_reported_and_its_neighbours_are_done(bench):
    bench.write("a.jsonl", [record("a")])
    (bench.archive / "b.jsonl").symlink_to("nowhere")
    assert bench.run() == 1
    assert bench.summary["statuses"] == {"ok": 1, "unreadable": 1}


def test_a_file_that_crashes_its_reader_costs_neither_its_results_nor_its_pack(bench, monkeypatch):
    bench.write("a.jsonl", [record("a")])
    bench.run()
    bench.write("b.jsonl", [record("b")])

    def read_or_die(filesystem, path, *rest):
        if path.endswith("a.jsonl"):
            raise Crash
        return read_records(filesystem, path, *rest)

    monkeypatch.setattr(reader, "read_records", read_or_die)
    assert bench.run() == 1
    assert bench.summary["statuses"] == {"ok": 2, "unreadable": 1}
    assert "it crashed its reader" in str(bench.summary["unreadable_files"])


def test_every_record_gets_a_row_and_failures_are_tried_again(bench):
    odd = [{"id": "empty", "text": " "}, {"id": "long", "text": "a " * 300_000}]
    path = bench.write("a.jsonl", [*map(record, range(40)), *odd])
    path.write_text(path.read_text() + "{broken\n")
    bench.control.arm("raise", "Report 7:")
    assert bench.run() == 0
    assert bench.summary["statuses"] == dict(ok=39, failed=1, empty=1, too_long=1, unreadable=1)  # noqa: C408
    assert rows_of(bench, "7")[0]["error"] == "ValueError: a bad document ?"
    assert (bench.run("--max-failed", "0.04"), bench.is_complete) == (1, True)
    bench.control.disarm("raise")
    assert (bench.run(), bench.computed) == (0, [text(7)])
    bench.assert_like_a_fresh_run()


def test_a_bad_night_is_not_hidden_by_a_good_archive(bench):
    bench.write("old/a.jsonl", map(record, range(50)))
    bench.run()
    bench.write("new/a.jsonl", [record("new")])
    bench.control.arm("raise", "Report new")
    assert bench.run() == 1


def test_a_model_that_cannot_load_is_one_line_and_fails_no_document(bench, capsys):
    bench.write("a.jsonl", [record("a")])
    bench.control.arm("no-cpu")
    assert (bench.run(), bench.rows(), bench.is_complete) == (2, [], False)
    assert "cannot load the model: RuntimeError: no cpu here" in capsys.readouterr().err
    assert "no cpu here" in bench.summary["error"]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("damage", ["deleted", "cut off", "garbled"])
def test_a_damaged_shard_alone_is_redone(bench, table, damage):
    bench.write("a.jsonl", bulky(range(7)))
    bench.run()
    file = min(bench.output.glob(f"{table}/*.parquet"))
    content = file.read_bytes()
    file.write_bytes(content[:99] if damage == "cut off" else b"\xff" * len(content) + content[-8:])
    if damage == "deleted":
        file.unlink()
    bench.run()
    assert bench.computed == [text(number) for number in range(5)]
    bench.assert_like_a_fresh_run()


def test_lost_mentions_of_a_vanished_file_are_rebuilt_from_the_stored_text(bench):
    gone = bench.write("gone/a.jsonl", [record("a")])
    bench.write("b.jsonl", [record("b")])
    bench.run()
    stored = read_output(bench.output)
    gone.unlink()
    shutil.rmtree(bench.output / "mentions")
    bench.run()
    assert read_output(bench.output) == stored


def test_the_tables_alone_are_the_record(bench):
    bench.write("a.jsonl", [record("a")])
    bench.run()
    shutil.rmtree(bench.output / "_runs")
    (bench.output / "_SUCCESS").unlink()
    assert (bench.run(), bench.summary["files_read"], bench.is_complete) == (0, 0, True)


def test_other_peoples_files_are_never_touched(bench, capsys):
    bench.write("a.jsonl", [record("a")])
    bench.run()
    theirs = [bench.output / name for name in ("notes.txt", "events/x.parquet", "_runs/x.txt")]
    for path in theirs:
        path.write_bytes(b"mine")
    copy = shutil.copy(next(bench.output.glob("documents/*")), bench.output / "documents/b.parquet")
    bench.write("a.jsonl", [record("b")])
    assert bench.run("--prune") == 0
    assert [path.read_bytes() for path in theirs] == [b"mine"] * 3
    assert pq.read_table(copy)["doc_id"].to_pylist() == ["a"]
    assert str(copy) in capsys.readouterr().err


def test_another_programs_output_is_refused(bench):
    bench.write("a.jsonl", [record("a")])
    bench.output.mkdir()
    (bench.output / "_SUCCESS").touch()
    assert bench.run() == 2
    assert [path.name for path in bench.output.iterdir()] == ["_SUCCESS"]


def test_the_output_of_a_newer_release_is_refused(bench, capsys):
    bench.write("a.jsonl", [record("a")])
    bench.run()
    newer = pa.table({"x": [1]}, metadata={FORMAT_KEY: "99"})
    pq.write_table(newer, next(bench.output.glob("documents/*")))
    assert bench.run() == 2
    assert "upgrade evcoref" in capsys.readouterr().err


def test_an_input_with_no_records_gives_three_readable_tables(bench):
    bench.write("a.jsonl", [])
    assert (bench.run(), bench.is_complete) == (0, True)
    for table, schema in SCHEMAS.items():
        found = duckdb.sql(f"SELECT * FROM '{bench.output}/{table}/*.parquet'")
        assert (found.columns, found.fetchall()) == (schema.names, [])
        footer = pq.read_metadata(next(bench.output.glob(f"{table}/*"))).metadata
        assert {FORMAT_KEY, b"evcoref.shard"} <= footer.keys()
