"""Faults on real Ray. Each ends with the output of an undisturbed run."""

import os
import signal

import psutil
import pytest
from pyarrow.fs import LocalFileSystem

from evcoref.cluster import parsing
from evcoref.cluster.connection import connected
from evcoref.readers import Fields, RawRecord, UnreadableFileError, read_articles, read_records
from tests.cluster.bench import bulky, record, text


def actors(kind):
    """Among the processes that this test run started."""
    children = psutil.Process().children(recursive=True)
    return [each for each in children if each.name().startswith(f"ray::{kind}")]


def test_the_driver_killed_between_the_tables_files(on_ray):
    on_ray.write("a.jsonl.gz", bulky(range(17)))
    for number, place in enumerate(["/mentions/*-00001-", "/documents/*-00002-"], 1):
        on_ray.control.arm("stall-before", place)
        driver = on_ray.start("--workers", 1)
        worker = psutil.Process(on_ray.wait_for("stalled", number)[-1]["pid"])
        driver.kill()
        worker.wait(60)
        assert (len(on_ray.rows()), on_ray.is_complete) == (5 * number, False)
    on_ray.control.disarm("stall-before")
    assert on_ray.run() == 0
    assert on_ray.computed == sorted(map(text, range(10, 17)))
    on_ray.assert_like_a_fresh_run()


def test_a_second_run_is_refused_and_killed_workers_and_readers_are_replaced(on_ray, capsys):
    on_ray.write("a.jsonl.gz", bulky(range(130)))  # more than the reader may run ahead
    on_ray.control.arm("hold", "Report")
    on_ray.start()
    held = on_ray.wait_for("held", 2)
    assert on_ray.run() == 2
    assert "another run is writing" in capsys.readouterr().err
    [reader] = actors("Reader")
    for pid in (held[0]["pid"], reader.pid):
        os.kill(pid, signal.SIGKILL)
    on_ray.control.disarm("hold")
    on_ray.finish()
    assert on_ray.summary["workers_lost"] == 1
    assert len(on_ray.control.take_computed()) == 130
    on_ray.assert_like_a_fresh_run()


def test_a_document_that_crashes_its_worker_fails_alone_and_is_tried_again(on_ray):
    on_ray.write("a.jsonl", map(record, range(30)))
    on_ray.control.arm("crash", "Report 7:")
    assert on_ray.run("--workers", 1) == 0
    assert len(on_ray.control.notes("crashed")) == 3
    failed = {row["doc_id"]: row["error"] for row in on_ray.rows() if row["status"] != "ok"}
    assert failed == {"7": "it crashed its worker"}
    on_ray.control.disarm("crash")
    assert (on_ray.run(), on_ray.computed) == (0, [text(7)])
    on_ray.assert_like_a_fresh_run()


def test_a_full_disk(on_ray, capsys):
    on_ray.write("a.jsonl.gz", bulky(range(12)))
    on_ray.control.arm("disk-room", 4)
    assert (on_ray.run("--workers", 1), on_ray.is_complete) == (2, False)
    assert "No space left on device" in capsys.readouterr().err.splitlines()[-1]
    assert not list(on_ray.output.rglob("*.tmp"))
    on_ray.control.disarm("disk-room")
    assert (on_ray.run("--workers", 1), len(on_ray.computed)) == (0, 7)
    on_ray.assert_like_a_fresh_run()


def test_a_node_lost_with_unwritten_rows_and_another_that_joins(cluster, on_ray):
    on_ray.write("a.jsonl.gz", bulky(range(17)))
    on_ray.control.arm("stall-before", "/mentions/")
    on_ray.start()
    on_ray.wait_for("stalled", 2)
    cluster.remove_node(*cluster.worker_nodes, allow_graceful=False)
    on_ray.control.disarm("stall-before")
    cluster.add_node(num_cpus=2)
    on_ray.finish()
    assert on_ray.summary["nodes"] == 2
    on_ray.assert_like_a_fresh_run()


def test_a_node_with_a_gpu_joins_and_its_workers_share_the_gpu(cluster, on_ray):
    on_ray.write("a.jsonl.gz", bulky(range(40)))
    on_ray.control.arm("hold", "Report")
    on_ray.start()
    on_ray.wait_for("held", 2)
    cluster.add_node(num_cpus=2, num_gpus=1)
    beside_the_gpu = {note["pid"] for note in on_ray.wait_for("held", 4)[2:]}
    [server] = [note for note in on_ray.control.notes("loaded") if note["device"] == "cuda"]
    os.kill(server["pid"], signal.SIGKILL)
    on_ray.control.disarm("hold")
    on_ray.finish()
    assert [on_ray.summary[name] for name in ("nodes", "workers", "gpus")] == [2, 4, 1]
    computed = on_ray.control.notes("computed")
    assert {note["device"] for note in computed} == {"cpu", "cuda"}
    assert beside_the_gpu.isdisjoint(note["pid"] for note in computed)
    on_ray.assert_like_a_fresh_run()


def test_a_node_whose_gpu_cannot_be_used_works_on_its_cpu(cluster, on_ray, capsys):
    for node in list(cluster.worker_nodes):
        cluster.remove_node(node, allow_graceful=False)
    cluster.add_node(num_cpus=1, num_gpus=1)
    on_ray.write("a.jsonl", [record("a")])
    on_ray.control.arm("no-cuda")
    assert (on_ray.run(), on_ray.summary["gpus"]) == (0, 0)
    assert "a GPU that cannot be used: RuntimeError: no cuda here" in capsys.readouterr().err
    on_ray.assert_like_a_fresh_run()


def test_records_that_are_slow_to_parse_go_to_helpers_and_keep_their_order(on_ray, monkeypatch):
    path = on_ray.write("a.jsonl.gz", map(record, range(2_000)))
    path.write_bytes(path.read_bytes()[:-8])
    monkeypatch.setattr(parsing, "SLOW_SECONDS", -1)
    parsed_here, article = [], RawRecord.article
    monkeypatch.setattr(RawRecord, "article", lambda raw: parsed_here.append(raw) or article(raw))
    articles, expected = [], []
    with pytest.raises(UnreadableFileError), connected(None):
        records = read_records(LocalFileSystem(), str(path), Fields())
        articles.extend(parsing.parse_records(records, lambda: 2))
    assert len(parsed_here) < 250 < len(articles)
    with pytest.raises(UnreadableFileError):
        expected.extend(read_articles(LocalFileSystem(), str(path), Fields()))
    assert articles == expected
