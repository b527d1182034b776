"""The same command again does only what is new, and ends where a fresh run would."""

import os
import subprocess
import sys

import pytest

from evcoref.cluster import groups
from tests.cluster.bench import bulky, read_output, record, text


def test_with_nothing_changed_no_input_is_opened_and_neither_ray_nor_a_model_imported(bench):
    bench.write("big.jsonl", bulky(range(12)))
    bench.write("small.jsonl", [record("a")])
    assert bench.run() == 0
    before = bench.snapshot()
    script = (
        "import sys; from evcoref.cli import main; from evcoref.cluster import job\n"
        "job.check_fields = None\n"
        "assert main(sys.argv[1:]) == 0\n"
        "assert not {'ray', 'torch', 'onnxruntime', 'highspy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, *bench.arguments()], check=True)
    assert bench.snapshot() == before
    assert (bench.summary["files_read"], bench.summary["statuses"]) == (0, {"ok": 13})


def test_an_edit_that_moves_every_shard_boundary_computes_only_what_is_new(bench):
    records = bulky(range(17))
    bench.write("a.jsonl", records)
    bench.run()
    keys = {row["doc_id"]: row["doc_key"] for row in bench.rows()}
    records[9]["text"] = text("nine, edited")
    records[12]["date"] = "2024-05-06"
    del records[3]
    bench.write("a.jsonl", [*bulky("xy"), *records])
    assert bench.run() == 0
    assert bench.computed == sorted(map(text, ["x", "y", "nine, edited"]))
    assert all(keys.get(row["doc_id"], row["doc_key"]) == row["doc_key"] for row in bench.rows())
    bench.assert_like_a_fresh_run()


def test_appending_leaves_the_earlier_shards_alone(bench):
    bench.write("a.jsonl", bulky(range(12)))
    bench.run()
    before = bench.snapshot()
    bench.write("a.jsonl", bulky(range(13)))
    bench.run()
    assert len(before.items() & bench.snapshot().items()) == 2 * 3
    bench.assert_like_a_fresh_run()


def test_an_edit_that_keeps_size_and_modification_time_is_seen(bench):
    path = bench.write("a.jsonl", [record("a"), record("b")])
    bench.run()
    status = path.stat()
    path.write_text(path.read_text().replace("Report b", "Report c"))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    bench.run()
    assert bench.computed == [text("c")]
    bench.assert_like_a_fresh_run()


def test_a_touched_file_is_read_once_more_and_computes_nothing(bench):
    path = bench.write("a.jsonl", bulky(range(7)))
    bench.run()
    os.utime(path, (1, 1))
    bench.run()
    assert (bench.computed, bench.summary["files_read"]) == ([], 1)
    bench.run()
    assert bench.summary["files_read"] == 0


def test_a_new_small_file_disturbs_only_its_own_pack(bench, monkeypatch):
    monkeypatch.setattr(groups, "MEAN_PACK_BYTES", 20_000)
    for number in range(100):
        bench.write(f"{number:03}.jsonl", [record(number)])
    bench.run()
    before = bench.snapshot()
    bench.write("050b.jsonl", [record("new")])
    bench.run()
    assert bench.computed == [text("new")]
    assert len(before.items() - bench.snapshot().items()) <= 3 < len(before)
    bench.assert_like_a_fresh_run()


def test_a_file_that_outgrows_its_pack_and_shrinks_back_keeps_its_results(bench):
    bench.write("a.jsonl", [record("a")])
    for records, new in [(bulky("12"), "12a"), (bulky("123456"), "3456"), (bulky("6"), "")]:
        bench.write("b.jsonl", records)
        bench.run()
        assert bench.computed == sorted(map(text, new))
        bench.assert_like_a_fresh_run()


def test_another_model_redoes_everything(bench):
    bench.write("a.jsonl", bulky(range(7)))
    bench.run()
    names = read_output(bench.output)["documents"].keys()
    bench.model = bench.control.model(confidence=0.75)
    bench.run()
    assert len(bench.computed) == 7
    assert {row["confidence"] for row in bench.rows("mentions")} == {0.75}
    assert read_output(bench.output)["documents"].keys() == names
    bench.assert_like_a_fresh_run()


@pytest.mark.parametrize(("option", "n_computed"), [("--keep", 0), ("--text-field", 1)])
def test_other_fields_redo_the_rows_and_compute_only_other_texts(bench, option, n_computed):
    bench.write("a.jsonl", [record("a", lead=text("lead"))])
    bench.run()
    bench.run(option, "lead")
    assert (bench.summary["files_read"], len(bench.computed)) == (1, n_computed)
    bench.assert_like_a_fresh_run(option, "lead")


def test_keys_are_unique_where_ids_and_texts_repeat_or_are_missing(bench):
    records = [record("a"), record("a"), {"text": text("a")}, {"text": text("a")}]
    records.append({"text": text("u"), "url": "https://example.org/u"})
    paths = [bench.write(name, records) for name in ("one.jsonl", "two.jsonl")]
    bench.run()
    assert len({row["doc_key"] for row in bench.rows()}) == 10
    assert len({row["event_id"] for row in bench.rows("events")}) == 20
    unnamed = [f"{path}#{position}" for path in paths for position in (2, 3)]
    assert bench.ids() == [*unnamed, *["a"] * 4, *["https://example.org/u"] * 2]


def test_dry_run_says_why_and_writes_nothing(bench, capsys):
    edited, gone = (bench.write(f"{name}/a.jsonl", [record(name)]) for name in ("edited", "gone"))
    bench.write("same/a.jsonl", [record("same")])
    assert bench.run("--dry-run") == 0
    assert not bench.output.exists()
    bench.run()
    bench.write("edited/a.jsonl", [record("other")])
    new = bench.write("new/a.jsonl", [record("new")])
    gone.unlink()
    before = sorted(bench.output.rglob("*")), bench.snapshot()
    capsys.readouterr()
    assert bench.run("--dry-run") == 0
    assert capsys.readouterr().out.splitlines() == [
        "1 of 3 files up to date",
        *("would read 1 file: changed", f"  {edited}"),
        *("would read 1 file: new", f"  {new}"),
        *("would keep the rows of 1 vanished file", f"  {gone}"),
    ]
    assert (sorted(bench.output.rglob("*")), bench.snapshot()) == before
    bench.model = bench.control.model(confidence=0.75)
    bench.run("--dry-run")
    assert "would read 1 file: model or settings changed" in capsys.readouterr().out
