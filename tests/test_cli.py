import subprocess
import sys

import pytest

from evcoref.cli import COMMANDS, main


@pytest.mark.parametrize("words", [[], *([command] for command in COMMANDS)])
def test_help_has_examples_and_imports_nothing_heavy(words):
    command = [sys.executable, "-X", "importtime", "-m", "evcoref", *words, "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "examples:" in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert not imported & {"numpy", "pyarrow", "ray", "torch"}


@pytest.mark.parametrize("words", [[], ["rum"], ["run", "in.jsonl"], ["train", "joint", "--nope"]])
def test_a_mistake_gets_one_line(words, capsys):
    assert main(words) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert line.endswith("--help`")
