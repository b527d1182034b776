import json
import os
from dataclasses import asdict
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from evcoref.evaluation import metrics
from evcoref.evaluation.metrics import Overlap, Score


def score_all(key, response):
    sides = ({m: n for n, chain in enumerate(side) for m in chain} for side in (key, response))
    overlap = Overlap.of(*sides)
    return {
        "muc": Score.of(metrics.muc(overlap)),
        "b3": Score.of(metrics.b_cubed(overlap)),
        "ceafe": Score.of(metrics.ceaf_e(overlap)),
        "blanc": metrics.blanc(metrics.blanc_links(overlap), metrics.blanc_non_links(overlap)),
    }


def test_missing_and_spurious_mentions_worked_by_hand():
    scores = score_all(["abc", "de"], ["ab", "cdx"])
    assert (scores["muc"].precision, scores["muc"].recall) == pytest.approx((100 / 3, 100 / 3))
    assert scores["b3"].recall == pytest.approx(100 * (5 / 3 + 1 / 2) / 5)
    assert scores["b3"].precision == pytest.approx(100 * (2 + 2 / 3) / 5)
    assert scores["ceafe"].f1 == pytest.approx(100 * (4 / 5 + 2 / 5) / 2)
    assert scores["blanc"].recall == pytest.approx(100 * (1 / 4 + 2 / 6) / 2)


def test_blanc_leaves_out_the_kind_of_pair_that_gold_lacks():
    assert score_all(["a", "b", "c"], ["ab", "c"])["blanc"].f1 == pytest.approx(80)
    assert score_all(["abc"], ["ab", "c"])["blanc"].f1 == pytest.approx(50)


@pytest.mark.parametrize(("key", "response"), [([], []), (["ab"], []), ([], ["ab"])])
def test_an_empty_side_scores_zero(key, response):
    assert set(score_all(key, response).values()) == {Score(0, 0, 0)}


@pytest.mark.parametrize("seed", range(20))
def test_blanc_counts_equal_a_count_of_all_pairs(seed):
    rng = np.random.default_rng(seed)
    sides = [{m: rng.integers(4) for m in range(10) if rng.random() < 0.8} for _ in range(2)]
    for metric, linked in ((metrics.blanc_links, True), (metrics.blanc_non_links, False)):
        gold, ours = (
            {(a, b) for a, b in combinations(side, 2) if (side[a] == side[b]) == linked}
            for side in sides
        )
        both = len(gold & ours)
        assert metric(Overlap.of(*sides)) == (both, len(gold), both, len(ours))


@pytest.mark.skipif("EVCOREF_SCORER_CASES" not in os.environ, reason="needs the public cases")
def test_agrees_with_the_conll_reference_scorer():
    file = Path(os.environ["EVCOREF_SCORER_CASES"]) / "conll-cases.jsonl"
    cases = [json.loads(line) for line in file.read_text().splitlines()]
    assert len(cases) == 33
    for case in cases:
        sides = ([map(tuple, chain) for chain in case[side]] for side in ("key", "response"))
        for name, score in score_all(*sides).items():
            assert asdict(score) == pytest.approx(case["expected"][name], abs=0.0101), case["name"]
