import math
import subprocess
import sys
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from evcoref.decoding.baselines import greedy
from evcoref.decoding.branching import Work, branch_and_cut
from evcoref.decoding.objective import build_objective
from evcoref.decoding.partitions import number_chains
from evcoref.decoding.solver import solve
from evcoref.decoding.weights import LIKE_GREEDY, PUBLISHED, TERMS
from evcoref.decoding.written_out import solve_written_out
from tests.decoding.documents import make_analysis, random_analysis

SETTINGS = {
    "basic": PUBLISHED.only(),
    **{term: PUBLISHED.only(term) for term in TERMS},
    "all": PUBLISHED,
    "calibrated": replace(PUBLISHED, pairs=0.7, bias=0.5, runner_up=0.4, distance_decay=0.5),
}


def partitions(size):
    found = [[]]
    for _ in range(size):
        found = [[*start, n] for start in found for n in range(max(start, default=-1) + 2)]
    return found


def formula(analysis, weights):
    """The objective in plain Python, sharing no code with the product."""
    parse, words = analysis.parse, analysis.triggers.words.tolist()
    place, count = parse.sentences[words].tolist(), parse.n_sentences
    pairs = zip(analysis.pairs.first.tolist(), analysis.pairs.second.tolist(), strict=True)
    logits = dict(zip(pairs, analysis.pairs.logits.tolist(), strict=True))
    subevent = [parse.relations[word] == "conj" or word in parse.heads for word in words]
    costs, rewards = {}, {}
    for (i, j), logit in logits.items():
        m, n = place[i], place[j]
        cost = -weights.pairs * (logit + weights.bias)
        cost -= weights.cross_chain * (m != n and place.count(m) > 1 and place.count(n) > 1)
        cost -= weights.distribution * (n < math.floor(0.3 * count))
        cost += weights.distribution * (m > math.ceil(0.5 * count))
        cost += weights.subevent * (int(subevent[i]) + int(subevent[j]))
        is_best = logit == max(logits[k, j] for k in range(j))
        share = 1 if is_best else weights.runner_up / (1 + n - m) ** weights.distance_decay
        costs[i, j] = share * cost
        s = min(analysis.sentence_vectors[m] @ analysis.sentence_vectors[n], 0.999)
        if n - m >= count / 5 and s > 0.5:
            rewards[m, n] = weights.topic * math.log(s / (1 - s))

    def value(chains):
        links = [(i, j) for i, j in combinations(range(len(words)), 2) if chains[i] == chains[j]]
        total = sum(costs[link] for link in links)
        total -= sum(rewards.get(both, 0) for both in {(place[i], place[j]) for i, j in links})
        for chain in set(chains):
            own = [m for m, other in zip(place, chains, strict=True) if other == chain]
            if own[-1] - own[0] >= math.ceil(0.75 * count):
                total -= weights.global_chains * 2 * (len(own) - 1)
        return total

    return value


@pytest.mark.parametrize("name", SETTINGS)
def test_solver_written_out_model_and_enumeration_agree(name):
    weights = SETTINGS[name]
    for seed in range(40):
        analysis = random_analysis(seed, 6, mean=-(seed % 4))
        value = formula(analysis, weights)
        least = pytest.approx(min(map(value, partitions(6))), abs=1e-5)
        found = solve(analysis, weights)
        assert found.optimal
        assert value(found.chains.tolist()) == least
        objective = build_objective(analysis, weights)
        assert objective.value(found.chains) == least
        # With no reduction first, so that HiGHS meets every case.
        unreduced = branch_and_cut(objective, np.zeros(6, dtype=int), Work(10**9))
        assert value(unreduced.chains.tolist()) == least
        if seed < 15:
            reference, reckoned = solve_written_out(analysis, weights)
            assert reference.optimal
            assert value(reference.chains.tolist()) == least
            assert reckoned == least


@pytest.mark.parametrize("seed", range(3))
def test_solver_agrees_with_the_written_out_model_beyond_enumeration(seed):
    analysis = random_analysis(seed, 10, mean=-2)
    value = build_objective(analysis, PUBLISHED).value(solve(analysis, PUBLISHED).chains)
    assert value == pytest.approx(solve_written_out(analysis, PUBLISHED)[1], abs=1e-5)


def test_a_fractional_relaxation_is_branched_on():
    # A hub drawn to three mentions that repel each other: the relaxation takes half of each link.
    analysis = make_analysis("A B C D", lambda i, j: 1 + j / 10 if i == 0 else -9)
    objective = build_objective(analysis, PUBLISHED.only())
    found = branch_and_cut(objective, np.zeros(4, dtype=int), Work(10**9))
    assert found.optimal
    assert found.chains.tolist() == [0, 1, 2, 0]


@pytest.mark.parametrize(("text", "chains"), [("", []), ("no event", []), ("it RAINED", [0])])
def test_fewer_than_two_mentions(text, chains):
    found = solve(make_analysis(text), PUBLISHED)
    assert (found.chains.tolist(), found.optimal) == (chains, True)
    assert solve_written_out(make_analysis(text), PUBLISHED)[0].chains.tolist() == chains


def test_certain_scores_and_identical_sentences_stay_finite():
    analysis = make_analysis(
        "A\nA\nB", lambda i, j: np.inf if j == 1 else -np.inf, vectors=np.ones((3, 1))
    )
    assert solve(analysis, PUBLISHED).chains.tolist() == [0, 0, 1]


@pytest.mark.parametrize("seed", range(10))
def test_best_antecedents_alone_give_greedy_linking(seed):
    analysis = random_analysis(seed, 30, mean=-5)
    assert solve(analysis, LIKE_GREEDY).chains.tolist() == greedy(analysis).chains.tolist()


@pytest.mark.parametrize("work_limit", [0, 100_000, 3_000_000])
@pytest.mark.parametrize("seed", range(3))
def test_at_the_limit_chains_are_valid_repeatable_and_no_worse_than_greedy(seed, work_limit):
    analysis = random_analysis(seed, 50, mean=0)
    found = solve(analysis, PUBLISHED, work_limit=work_limit)
    value = build_objective(analysis, PUBLISHED).value
    assert not found.optimal
    assert found.chains.tolist() == number_chains(found.chains).tolist()
    assert value(found.chains) < value(greedy(analysis).chains)
    assert (
        found.chains.tolist() == solve(analysis, PUBLISHED, work_limit=work_limit).chains.tolist()
    )


@pytest.mark.parametrize("name", ["all", "calibrated"])
def test_one_event_in_300_sentences_is_one_chain(name):
    rng = np.random.default_rng(0)
    analysis = make_analysis("\n".join(["it EXPLODED"] * 300), lambda i, j: rng.normal(4, 2))
    found = solve(analysis, SETTINGS[name])
    assert (found.chains.tolist(), found.optimal) == ([0] * 300, False)


def test_pairs_without_a_score_neither_join_nor_split_chains():
    text = "\n".join("FLOOD" if line % 100 == 30 else f"E{line}" for line in range(300))
    analysis = make_analysis(text, lambda i, j: 5.0 if i % 100 == j % 100 == 30 else -9.0)
    found = solve(analysis, PUBLISHED)
    assert found.optimal
    assert np.flatnonzero(np.bincount(found.chains)[found.chains] > 1).tolist() == [30, 130, 230]


def test_the_decoder_loads_no_slow_library():
    code = "import sys, evcoref.decoding; print({'scipy', 'sklearn', 'pulp'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
