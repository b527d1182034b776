"""Each thing that a user calls, from a cold start, on one article and on a whole archive."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

import pyarrow

from benchmarks.archives import EVCOREF, execute, run_job, write_archive

_PIPE = """
import json, sys, evcoref
for _ in evcoref.load().pipe(json.loads(line)["text"] for line in open(sys.argv[1])):
    pass
"""


@contextmanager
def _timed(name: str) -> Iterator[None]:
    started = perf_counter()
    yield
    print(f"{name}: {perf_counter() - started:.2f} s", flush=True)


def benchmark_interfaces(texts: Sequence[str], scratch: Path, corpus: Path | None) -> None:
    with _timed("--help"):
        execute(*EVCOREF, "run", "--help")
    for sample in (texts[:1], texts):
        archive, size = write_archive(sample, scratch), f"{len(sample):,} articles"
        with _timed(f"Python on one core, {size}"):
            execute(sys.executable, "-c", _PIPE, archive)
        with _timed(f"run on two cores, {size}"):
            output, _ = run_job(archive, cores=2)
        commands: dict[str, tuple[str | Path, ...]] = {
            "run again": ("run", archive, "--output", output),
            "show": ("show", output, "--doc-id", str(len(sample) - 1)),
            "report": ("report", output, "--html", scratch / "report.html"),
        }
        for name, words in commands.items():
            with _timed(f"{name}, {size}"):
                execute(*EVCOREF, *words)
    if corpus:
        _time_evaluate(corpus, scratch)


def _time_evaluate(corpus: Path, scratch: Path) -> None:
    lines = pyarrow.input_stream(str(corpus)).read().splitlines()
    for sample in (lines[:1], lines):
        (scratch / "corpus.jsonl").write_bytes(b"\n".join(sample))
        with _timed(f"evaluate, {len(sample):,} articles"):
            execute(*EVCOREF, "evaluate", scratch / "corpus.jsonl")
