import os
from pathlib import Path

import pytest

from evcoref.cluster.inputs import find_input
from evcoref.cluster.storage import locate
from evcoref.errors import EvcorefError
from tests.cluster.bench import record


@pytest.fixture
def tree(tmp_path, monkeypatch):
    names = "a.jsonl b.csv photo.jpg .hidden/c.jsonl x/d.jsonl x/y/e.jsonl [1]/f.jsonl"
    for name in names.split():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    return tmp_path


def found(*names, output="out"):
    inputs = [find_input(name, locate(output)) for name in names]
    return sorted({os.path.relpath(file.uri) for each in inputs for file in each.files})


@pytest.mark.parametrize(
    ("name", "files"),
    [
        (".", "[1]/f.jsonl a.jsonl b.csv x/d.jsonl x/y/e.jsonl"),
        ("*.jsonl", "a.jsonl"),
        ("**/*.jsonl", "[1]/f.jsonl a.jsonl x/d.jsonl x/y/e.jsonl"),
        ("x/**", "x/d.jsonl x/y/e.jsonl"),
        ("x/*", "x/d.jsonl x/y/e.jsonl"),
        ("[ab].*", "a.jsonl b.csv"),
        ("[1]/*.jsonl", "[1]/f.jsonl"),
        ("photo.jpg", "photo.jpg"),
    ],
)
def test_files_folders_and_globs(tree, name, files):
    assert found(name) == files.split()


@pytest.mark.parametrize(
    ("name", "missed"), [("*.jsonl", "z.jsonl"), (".", "z.jsonl z.csv x/z.jsonl"), ("a.jsonl", "")]
)
def test_an_input_misses_only_files_that_it_would_list(tree, name, missed):
    given = find_input(name, locate("out"))
    names = ["z.jsonl", "z.csv", "x/z.jsonl", "photo.jpg", ".hidden/c.jsonl"]
    assert [name for name in names if given.would_list(f"{tree}/{name}")] == missed.split()


def test_a_file_counts_once_however_it_is_spelled(tree):
    Path("link").symlink_to("x")
    Path("x/latest.jsonl").symlink_to("d.jsonl")
    Path("x/loop").symlink_to(".")
    spellings = ["x", "x/", "./x/../x/d.jsonl", "link", "link/latest.jsonl", f"file://{tree}/x"]
    assert found(*spellings) == ["x/d.jsonl", "x/y/e.jsonl"]
    assert found("link/latest.jsonl") == found("x/l*.jsonl") == ["x/d.jsonl"]


def test_linked_folders_are_followed_and_a_link_keeps_the_suffix_that_its_target_lacks(tree):
    Path("x/y/more").symlink_to(tree / "[1]")
    Path("blob.jsonl").symlink_to("photo.jpg")
    assert found("x/y", "blob.jsonl") == ["[1]/f.jsonl", "blob.jsonl", "x/y/e.jsonl"]


def test_a_name_that_cannot_be_stored_is_refused(tree):
    Path(os.fsdecode(b"x/caf\xe9.jsonl")).touch()
    with pytest.raises(EvcorefError, match="not UTF-8"):
        found("x")


@pytest.mark.parametrize("inside", ["out", "."])
def test_outputs_inside_the_input_are_not_read(bench, inside):
    bench.write("events/a.jsonl", [record("a")])
    bench.run(output=bench.archive / "an earlier output")
    bench.output = bench.archive / inside
    for _ in range(2):
        assert (bench.run(), bench.ids()) == (0, ["a"])


def test_an_outputs_documents_can_be_the_input_of_another(bench):
    bench.write("a.jsonl", [record("a")])
    bench.run()
    inputs = [bench.output / "documents"]
    assert bench.run(inputs=inputs) == 2
    bench.output = bench.folder / "second"
    assert (bench.run(inputs=inputs), bench.ids()) == (0, ["a"])


def test_files_of_no_known_format_are_reported_with_their_names_made_safe(bench, capsys):
    bench.write("a.jsonl", [record("a")])
    bench.write("\x1b[2J.dat", [record("b")])
    assert bench.run() == 0
    said = capsys.readouterr().err
    assert "skipping 1 file" in said
    assert "\\x1b[2J.dat" in said
