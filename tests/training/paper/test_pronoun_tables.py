import json
import runpy
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from evcoref.training.paper.cache import CachedParser
from evcoref.training.paper.pronoun_cases import find_cases, read_examples, training_sample
from evcoref.training.paper.pronoun_scores import Judge
from evcoref.training.paper.pronouns import Answers

JOB = Path(__file__).parents[3] / "jobs" / "pronoun_tables.py"


def record(story):
    (pronoun,) = story.pronouns
    start, end = pronoun.span
    antecedent = dict(zip(("start", "end"), pronoun.antecedents[0], strict=True))
    labelled = {"start": start, "end": end, "kind": "event", "antecedent": antecedent}
    return json.dumps({"id": story.id, "text": story.text, "pronouns": [labelled]})


@pytest.fixture
def run_job(cache, tmp_path, monkeypatch, capsys):
    def run(stories, *options):
        corpus = tmp_path / "corpus.jsonl"
        corpus.write_text("\n".join(map(record, stories)))
        monkeypatch.setattr(sys, "argv", ["job", str(corpus), "--cache", str(cache), *options])
        runpy.run_path(str(JOB), run_name="__main__")
        return capsys.readouterr().out

    return run


def test_the_job_prints_the_three_tables_and_the_baseline(run_job, stories):
    printed = run_job(stories)
    assert all(f"| Table {number} |" in printed for number in (3, 4, 5))
    assert "| with the tags mended | 12 |" in printed
    assert "| Last main verb | 50.0 | 100.0 | 66.7 | 100.0 |" in printed
    assert "| +EAP+EAC+EPC | 100.0 |" in printed
    assert "| distance <= 0 | 0.0 | 0.0 | 0.0 |" in printed


def test_the_job_scores_the_shipped_svm(run_job, stories):
    assert "| Tree kernel | 100.0 | 100.0 | 100.0 | 100.0 |" in run_job(stories[:2], "--shipped")


def test_too_few_documents_for_ten_folds(run_job, stories, capsys):
    with pytest.raises(SystemExit):
        run_job(stories[:9])
    assert "at least 10 documents" in capsys.readouterr().err


def test_a_fold_gets_its_threshold_from_the_others(stories, cache):
    with closing(CachedParser(cache)) as parser:
        examples = read_examples(stories[:2], parser)
        cases = find_cases(examples, parser)
    assert [case.right for case in cases] == [[True], [False, False]] * 2
    assert len(training_sample(cases, seed=0)) == 6
    scores = [np.array(its, dtype=float) for its in ([5], [4, 0], [2], [1, 0])]
    outcome = Judge(examples, cases, np.arange(2)).cross_validated(scores)
    assert [(fold.correct, fold.predicted) for fold in outcome.by_fold] == [(1, 2), (0, 0)]


def test_a_small_beta_asks_for_precision():
    answers = Answers(np.arange(5.0, 0, -1), np.array([True, False, False, True, True]))
    linked = [(answers.scores > answers.best_threshold(3, beta)).sum() for beta in (0.5, 1)]
    assert linked == [1, 5]
