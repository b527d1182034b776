"""The benchmark's texts, and runs of the job over them."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from pyarrow.fs import LocalFileSystem

from evcoref.readers import Fields, read_articles
from evcoref.screening import screen

EVCOREF = (sys.executable, "-m", "evcoref")


def read_texts(archive: Path) -> list[str]:
    articles = read_articles(LocalFileSystem(), str(archive), Fields())
    return [article.text for article in articles if not screen(article.text)]


def count_words(texts: Sequence[str]) -> int:
    """By spaces, so that every system is credited alike."""
    return sum(len(text.split()) for text in texts)


def write_archive(texts: Sequence[str], scratch: Path) -> Path:
    file = Path(mkdtemp(dir=scratch)) / "articles.jsonl"
    lines = (json.dumps({"id": number, "text": text}) for number, text in enumerate(texts))
    file.write_text("\n".join(lines))
    return file


def execute(*command: str | Path, cores: int = 1) -> str:
    """Run a command confined to some cores, with all that it starts, and return its output."""
    confine = partial(os.sched_setaffinity, 0, sorted(os.sched_getaffinity(0))[:cores])
    environment = {**os.environ, "OMP_NUM_THREADS": "1"}
    done = subprocess.run(
        command, capture_output=True, text=True, env=environment, preexec_fn=confine
    )
    if done.returncode:
        raise RuntimeError(done.stderr)
    return done.stdout


def run_job(archive: Path, *, cores: int, model: str = "joint") -> tuple[Path, dict[str, Any]]:
    """A fresh run's output folder and summary."""
    output = Path(mkdtemp(dir=archive.parent))
    options = "--model", model, "--workers", str(cores), "--output", output
    execute(*EVCOREF, "run", archive, *options, cores=cores)
    [summary] = output.glob("_runs/*.json")
    return output, json.loads(summary.read_bytes())
