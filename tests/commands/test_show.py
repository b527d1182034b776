import json
import os
import subprocess
import sys
from dataclasses import replace

import pyarrow.parquet as pq
import pytest

from evcoref.cli import main
from evcoref.tables import FORMAT_KEY
from tests.display.hostile import HOSTILE_RECORDS, TRAP
from tests.tables.newsroom import ARREST, ATTACK, RECORDS, record_of, write_output


@pytest.fixture
def output(tmp_path):
    return write_output(tmp_path / "out", RECORDS[:2], RECORDS[2:])


@pytest.fixture
def show(capsys, monkeypatch):
    for name in ("NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)

    def run(*words, exit_code=0):
        assert main(["show", *map(str, words)]) == exit_code
        printed = capsys.readouterr()
        assert printed.err.count("\n") <= 1
        return printed

    return run


def test_an_article_is_found_in_any_shard_by_path_or_uri(show, output):
    printed = show(output, "--doc-id", "threat")
    assert printed.out.startswith("Navy warns[1] crews\n") and not printed.err
    assert show(output.as_uri(), "--doc-id", "threat") == printed


def test_without_an_id_the_first_is_shown(show, output):
    printed = show(output)
    assert "Ana Ruiz" in printed.out and "--doc-id arrest" in printed.err


def test_a_repeated_id_names_the_other_keys(show, tmp_path):
    write_output(tmp_path, [record_of(ARREST, key="first")], [record_of(ATTACK, key="second")])
    printed = show(tmp_path, "--doc-id", "1")
    assert "Ana Ruiz" in printed.out and "--doc-key with one of second" in printed.err
    assert "Rebels" in show(tmp_path, "--doc-key", "second").out


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["--doc-id", "nope"], "has the doc_id 'nope': give one such as 'arrest'"),
        (["--model", "paper"], "--model is for a file"),
        (["--html", "articles.jsonl"], "ends in .html"),
        (["--html", f"{os.devnull}/page.html"], "give another --html"),
    ],
)
def test_a_mistake_is_one_line(show, output, words, advice):
    assert advice in show(output, *words, exit_code=2).err


def test_a_damaged_or_newer_file_is_one_line(show, output):
    file = output / "documents" / "0.parquet"
    pq.write_table(pq.read_table(file).replace_schema_metadata({FORMAT_KEY: "99"}), file)
    assert "upgrade evcoref" in show(output, exit_code=2).err
    file.write_bytes(b"PAR1")
    assert f"cannot read {file}" in show(output, exit_code=2).err


def test_a_stored_id_cannot_steer_the_terminal(show, tmp_path):
    write_output(tmp_path, [HOSTILE_RECORDS[0], replace(HOSTILE_RECORDS[0], doc_key="twin")])
    outputs = [show(tmp_path), show(tmp_path, "--doc-id", TRAP)]
    outputs.append(show(tmp_path, "--doc-id", "nope", exit_code=2))
    assert all(each.err and "\x1b" not in each.out + each.err for each in outputs)


def test_colour_is_for_terminals_that_want_it(show, output, monkeypatch):
    assert "\x1b" not in show(output).out
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "\x1b[" in show(output).out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in show(output).out


def test_a_page_is_written(show, output, tmp_path):
    page = tmp_path / "new" / "page.html"
    assert show(output, "--doc-id", "attack", "--html", page).out == f"Wrote {page}\n"
    assert "<title>Rebels attack port</title>" in page.read_text(encoding="utf-8")


def test_an_ascii_pipe_that_closes_early_is_no_error(tmp_path):
    write_output(tmp_path, [record_of(replace(ARREST, text=ARREST.text + " é" * 200_000))])
    command = [sys.executable, "-m", "evcoref", "show", tmp_path]
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=environment, **pipes) as process:
        assert process.stdout.read(5) == b"Mayor"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_an_article_of_a_file_is_resolved_on_the_spot(show, tmp_path):
    file = tmp_path / "news.jsonl"
    rows = [{"id": 1, "copy": "It is Monday."}, {"id": 2, "copy": "Police arrested the mayor."}]
    file.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    assert "--text-field" in show(file, exit_code=2).err
    assert "such as '1'" in show(file, "--text-field", "copy", "--doc-id", "3", exit_code=2).err
    printed = show(file, "--text-field", "copy", "--doc-id", "2")
    assert "Police arrested[1] the mayor." in printed.out and "patient: the mayor" in printed.out
