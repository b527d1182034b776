"""Measures speed and memory, as ratios within one run. See docs/figures.md. Linux only.

python jobs/benchmark.py archive/wikinews.jsonl.gz archive/press-releases.jsonl.gz
"""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.archives import read_texts
from benchmarks.ilp import benchmark_ilp
from benchmarks.interfaces import benchmark_interfaces
from benchmarks.whole_job import benchmark_job, benchmark_memory

from evcoref.models import analyse, load_model
from evcoref.models.folder import find_model

PARTS = ("job", "memory", "interfaces", "ilp")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("archives", nargs="+", type=Path, help="the first is timed; the ILP is proven on all")
    add("--only", nargs="+", choices=PARTS, default=PARTS)
    add("--spacy-python", default=sys.executable, help="a Python that has en_core_web_sm")
    add("--corpus", type=Path, help="labelled documents to time `evcoref evaluate` on")
    options = parser.parse_args()
    texts = read_texts(options.archives[0])
    with TemporaryDirectory() as scratch:
        if "job" in options.only:
            benchmark_job(texts, Path(scratch), options.spacy_python)
        if "memory" in options.only:
            benchmark_memory(texts, Path(scratch))
        if "interfaces" in options.only:
            benchmark_interfaces(texts, Path(scratch), options.corpus)
    if "ilp" in options.only:
        folder = find_model()
        model = load_model(folder)
        analyses = {
            path.name: [analyse(model, [text])[0] for text in read_texts(path)]
            for path in options.archives
        }
        benchmark_ilp(analyses, folder)


if __name__ == "__main__":
    main()
