"""The job from file to Parquet, start-up aside: against spaCy, against `paper`, and its memory."""

import cProfile
import pstats
from collections.abc import Sequence
from pathlib import Path

import evcoref
from benchmarks.archives import count_words, execute, run_job, write_archive

_PAPER_TAKES_ONE_IN = 8
_SPACY = """
import json, sys, time, spacy
texts = [json.loads(line)["text"] for line in open(sys.argv[1])]
nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
nlp(texts[0])
started = time.perf_counter()
for _ in nlp.pipe(texts, batch_size=16):  # its default of 256 is slower
    pass
print(time.perf_counter() - started)
"""


def benchmark_job(texts: Sequence[str], scratch: Path, spacy_python: str) -> None:
    archive, words = write_archive(texts, scratch), count_words(texts)
    alone, paired = (run_job(archive, cores=cores)[1] for cores in (1, 2))
    speed = words / alone["seconds"]["work"]
    print(f"joint on one core: {speed:,.0f} words a second, {len(texts):,} articles")
    print(f"start-up: {alone['seconds']['startup']:.1f} s")
    print(f"two cores: {alone['seconds']['work'] / paired['seconds']['work']:.2f} times one")
    del alone["stage_seconds"]["load"]  # part of the start-up
    for stage, seconds in alone["stage_seconds"].items():
        print(f"{stage}: {seconds / alone['seconds']['work']:.1%} of the job")
    print(f"pronouns: {_pronoun_share(texts[::_PAPER_TAKES_ONE_IN]):.1%} of resolving")
    try:
        rival = words / float(execute(spacy_python, "-c", _SPACY, archive))
        print(f"spaCy's tagging and parsing: {rival:,.0f}; joint is {speed / rival:.2f} times that")
    except RuntimeError as error:
        print(f"spaCy: not measured ({str(error).splitlines()[-1]})")
    sample = texts[::_PAPER_TAKES_ONE_IN]
    _, paper = run_job(write_archive(sample, scratch), cores=1, model="paper")
    rival = count_words(sample) / paper["seconds"]["work"]
    print(f"paper: {rival:,.0f}; joint is {speed / rival:.1f} times that")
    print(f"paper, peak MB: {paper['peak_megabytes']}", flush=True)


def _pronoun_share(texts: Sequence[str]) -> float:
    resolver = evcoref.load()
    resolver(texts[0])
    with cProfile.Profile() as profile:
        list(resolver.pipe(texts))
    measured = pstats.Stats(profile).get_stats_profile()
    steps = "score_pronouns", "link_pronouns"
    return sum(measured.func_profiles[step].cumtime for step in steps) / measured.total_tt


def benchmark_memory(texts: Sequence[str], scratch: Path) -> None:
    for copies in (1, 10):
        # Numbered, so that no copy is taken for work already done.
        grown = [f"{text} {copy}" for copy in range(copies) for text in texts[::3]]
        _, summary = run_job(write_archive(grown, scratch), cores=2)
        print(f"{len(grown):,} articles, peak MB: {summary['peak_megabytes']}", flush=True)
