import json
import subprocess
import sys
from pathlib import Path
from zlib import crc32

import pytest

from evcoref.corpus import read_corpus

SCRIPT = Path(__file__).parents[2] / "jobs/attach_texts.py"


@pytest.fixture
def attach(tmp_path):
    source = {"id": "a", "start": 6, "end": 16, "crc32": crc32(b"It rained.")}
    mentions = [{"start": 3, "end": 9, "chain": 0}]
    (tmp_path / "labels.jsonl").write_text(json.dumps({"source": source, "mentions": mentions}))

    def run(text):
        (tmp_path / "texts.jsonl").write_text(json.dumps({"id": "a", "text": text}))
        command = [sys.executable, SCRIPT, "labels.jsonl", "texts.jsonl"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


def test_labels_and_texts_make_a_corpus(attach, tmp_path):
    (tmp_path / "corpus.jsonl").write_text(attach("Café. It rained. Then not.").stdout)
    [document] = read_corpus(tmp_path / "corpus.jsonl")
    assert document.text[slice(*document.mentions[0].span)] == "rained"


def test_a_text_that_has_changed_is_refused(attach):
    done = attach("Café. It snowed.")
    assert (done.returncode, done.stdout) == (2, "")
    assert "as it was labelled" in done.stderr
