"""Mistakes in the command: one line, exit code 2, no Ray and no output folder."""

import pytest

from evcoref.cli import main
from evcoref.cluster import job
from evcoref.models.folder import write_settings


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("missing.jsonl --output out", "no input files at"),
        ("a.jsonl *.csv --output out", "no input files at"),
        ("photos --output out", "known format"),
        ("odd.jsonl --output out", "--text-field"),
        ("a.jsonl --output out --id-field key", "no field 'key'"),
        ("a.jsonl --output odd.jsonl", "is a file"),
        ("a.jsonl --output odd.jsonl/out", "Not a directory"),
        ("a.jsonl --output=", "is empty"),
        ("a.jsonl --output out --workers 0", "at least 1"),
        ("a.jsonl --output out --max-failed 5", "from 0 to 1"),
        ("a.jsonl --output out --stanza official", "paper model alone"),
        ("a.jsonl --output out --model nowhere", "no model at"),
        ("gopher://place/a.jsonl --output out", "cannot open gopher://place"),
    ],
)
def test_a_mistake(tmp_path, monkeypatch, capsys, words, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(job, "connected", None)
    write_settings(tmp_path / "model", "joint")
    (tmp_path / "a.jsonl").write_text('{"text": "The plant closed."}\n')
    (tmp_path / "odd.jsonl").write_text('{"words": "The plant closed."}\n')
    (tmp_path / "photos").mkdir()
    (tmp_path / "photos/a.jpg").touch()
    assert main(["run", "--model", "model", *words.split()]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert message in line
    assert not (tmp_path / "out").exists()
