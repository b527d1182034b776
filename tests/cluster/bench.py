"""An archive, an output and a toy model in a temporary folder, and ways to run and compare."""

import gzip
import json
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from evcoref.cli import main
from tests.cluster import in_process
from tests.cluster.toy import Control

ROOT = Path(__file__).parents[2]
SITE = Path(__file__).parent / "site"
TOY_ENVIRONMENT = {"PYTHONPATH": f"{SITE}:{ROOT}", "TEST_TOY_MODEL": "1"}
PATIENCE = 300  # seconds, before a hang fails its test
TABLES = ("documents", "mentions", "events")
# Pads a record so that five fill a shard, at no cost to the model.
BULK = "." * 110_000


def text(name):
    return f"Report {name}: the plant closed and the men walked out. It closed for good."


def record(name, **fields):
    return {"id": str(name), "text": text(name), **fields}


def bulky(names):
    return [record(name, url=f"{name}{BULK}") for name in names]


def read_output(folder):
    """Each table's rows by file name, as a plain glob finds them."""
    return {
        table: {
            file.name: pq.ParquetFile(file).read(use_threads=False).to_pylist()
            for file in sorted(folder.glob(f"{table}/*.parquet"))
        }
        for table in TABLES
    }


class Bench:
    def __init__(self, folder):
        self.folder, self.archive, self.output = folder, folder / "archive", folder / "out"
        self.archive.mkdir(parents=True)
        self.control = Control(folder / "control")
        self.model = self.control.model()
        self.processes = []
        self._numbers = count()

    def write(self, name, records):
        path = self.archive / name
        path.parent.mkdir(parents=True, exist_ok=True)
        lines = "".join(json.dumps(each) + "\n" for each in records).encode()
        path.write_bytes(gzip.compress(lines) if name.endswith(".gz") else lines)
        return path

    def arguments(self, *options, inputs=None, output=None):
        places = [*(inputs or [self.archive]), "--output", output or self.output]
        return [str(word) for word in ["run", *places, "--model", self.model, *options]]

    def run(self, *options, **places):
        """The exit code. `computed` then lists the texts that the model was given."""
        self.control.take_computed()
        code = main(self.arguments(*options, **places))
        self.computed = sorted(self.control.take_computed())
        return code

    def start(self, *options, environment=None, **places):
        """The same in a process of its own."""
        command = [sys.executable, "-m", "evcoref", *self.arguments(*options, **places)]
        process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment)
        self.processes.append(process)
        return process

    def wait_for(self, log, number=1):
        """The toy model's notes, once it has made so many."""
        deadline = time.monotonic() + PATIENCE
        while len(notes := self.control.notes(log)) < number:
            assert self.processes[-1].poll() is None, self.processes[-1].stderr.read()
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return notes

    def finish(self, code=0):
        """What the last process said."""
        said = self.processes[-1].communicate(timeout=PATIENCE)[1]
        assert self.processes[-1].returncode == code, said
        return said

    @property
    def is_complete(self):
        return (self.output / "_SUCCESS").exists()

    @property
    def summary(self):
        return json.loads(max(self.output.glob("_runs/*.json")).read_text())

    def rows(self, table="documents"):
        return [row for rows in read_output(self.output)[table].values() for row in rows]

    def ids(self):
        return sorted(row["doc_id"] for row in self.rows())

    def snapshot(self):
        """Changes if any file of the tables is written."""
        return {file: file.stat().st_mtime_ns for file in self.output.glob("*/*.parquet")}

    def undisturbed(self, *options, inputs=None):
        """What a first run gives, with one worker and without Ray."""
        output = self.folder / f"fresh-{next(self._numbers)}"
        with pytest.MonkeyPatch.context() as patch:
            in_process.install(patch)
            assert main(self.arguments(*options, "--workers", 1, inputs=inputs, output=output)) == 0
        self.control.take_computed()
        return read_output(output)

    def assert_like_a_fresh_run(self, *options, inputs=None):
        """The same rows, in the same order, in files of the same names."""
        assert self.is_complete
        assert read_output(self.output) == self.undisturbed(*options, inputs=inputs)
