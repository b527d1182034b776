"""Equations 1 to 12 of Choubey & Huang 2018 in PuLP, with every variable and constraint.

This is the reference that the solver is tested and timed against. Constant terms are left out.
"""

from collections import defaultdict
from itertools import combinations

import numpy as np
import pulp
from pulp import LpAffineExpression, LpProblem, LpVariable, lpSum

from evcoref.analysis import Analysis, Clustering
from evcoref.decoding.objective import Objective, build_objective, pair_terms
from evcoref.decoding.partitions import connected
from evcoref.decoding.weights import Weights
from evcoref.errors import EvcorefError

MOST_MENTIONS = 100  # half a million triangles

Links = dict[tuple[int, int], LpVariable]


def write_out(analysis: Analysis, weights: Weights) -> tuple[LpProblem, Links]:
    objective = build_objective(analysis, weights)
    if objective.size > MOST_MENTIONS:
        raise EvcorefError(
            f"the written-out model takes at most {MOST_MENTIONS} mentions and this document has "
            f"{objective.size}: choose a shorter one"
        )
    problem = LpProblem("event_coreference", pulp.LpMinimize)
    pairs = zip(objective.first.tolist(), objective.second.tolist(), strict=True)
    x = {(i, j): problem.add_variable(f"x_{i}_{j}", cat=pulp.LpBinary) for i, j in pairs}
    _transitivity(problem, x, objective.size)
    # Equations 1 and 8 to 11. Φ and Γ only name sums of x, so these terms are sums over pairs.
    over_pairs = [
        pulp.lpDot(costs.tolist(), list(x.values()))
        for costs in pair_terms(analysis, weights).values()
    ]
    topics, global_chains = _topics(problem, x, objective), _global_chains(problem, x, objective)
    problem.setObjective(lpSum([*over_pairs, topics, global_chains]))  # equation 12
    return problem, x


def _transitivity(problem: LpProblem, x: Links, size: int) -> None:
    """Equation 2, in all three rotations."""
    for i, j, k in combinations(range(size), 3):
        problem += x[i, j] + x[j, k] - x[i, k] <= 1, f"eq2_{i}_{j}_{k}"
        problem += x[i, j] + x[i, k] - x[j, k] <= 1, f"eq2_{j}_{i}_{k}"
        problem += x[i, k] + x[j, k] - x[i, j] <= 1, f"eq2_{i}_{k}_{j}"


def _topics(problem: LpProblem, x: Links, objective: Objective) -> LpAffineExpression:
    """κ_T Θ_T. Equation 3: w_mn earns logit(s_mn). Equation 4: it needs a link from m to n."""
    between = defaultdict(list)
    for (i, j), reward in zip(x, objective.topic_rewards.tolist(), strict=True):
        if reward:
            between[objective.sentences[i], objective.sentences[j], reward].append(x[i, j])
    theta = LpAffineExpression()
    for (m, n, reward), links in between.items():
        w = problem.add_variable(f"w_{m}_{n}", cat=pulp.LpBinary)
        problem += lpSum(links) >= w, f"eq4_{m}_{n}"
        theta -= reward * w
    return theta


def _global_chains(problem: LpProblem, x: Links, objective: Objective) -> LpAffineExpression:
    """κ_G Θ_G, equations 5 to 7, with the bounds turned the way that the paper's prose has them."""
    size, big_m = objective.size, 2 * objective.size
    partners = [lpSum(link for pair, link in x.items() if i in pair) for i in range(size)]  # Γ
    theta = LpAffineExpression()
    for i, j in x:
        # Equation 6: sigma is 1 exactly when a chain starts at i and ends at j.
        sigma = problem.add_variable(f"sigma_{i}_{j}", cat=pulp.LpBinary)
        outside = lpSum([*(x[k, i] for k in range(i)), *(x[j, k] for k in range(j + 1, size))])
        problem += sigma <= x[i, j], f"eq6_linked_{i}_{j}"
        problem += outside <= big_m * (1 - sigma), f"eq6_ends_{i}_{j}"
        problem += sigma >= x[i, j] - outside, f"eq6_forced_{i}_{j}"
        # Equation 7: y may be 0 only for a global chain, and then gamma may reach Γ_i + Γ_j.
        y = problem.add_variable(f"y_{i}_{j}", cat=pulp.LpBinary)
        gamma = problem.add_variable(f"gamma_{i}_{j}", lowBound=0, cat=pulp.LpInteger)
        stretch = int(objective.sentences[j] - objective.sentences[i])
        problem += stretch * sigma >= objective.global_stretch * (1 - y), f"eq7_global_{i}_{j}"
        problem += gamma <= big_m * (1 - y), f"eq7_off_{i}_{j}"
        problem += gamma <= partners[i] + partners[j], f"eq7_size_{i}_{j}"
        theta -= objective.global_reward / 2 * gamma  # equation 5
    return theta


def solve_written_out(
    analysis: Analysis, weights: Weights, *, most_seconds: float | None = None
) -> tuple[Clustering, float]:
    """The chains, and the objective as the model itself reckons it."""
    problem, x = write_out(analysis, weights)
    size = len(analysis.triggers.words)
    if not x:
        return Clustering(chains=np.arange(size), optimal=True), 0.0
    problem.solve(pulp.HiGHS(msg=False, gapRel=0, timeLimit=most_seconds))
    linked = np.array([pair for pair, link in x.items() if (link.value() or 0) > 0.5], dtype=int)
    # `status` says "Optimal" after a time-out too.
    optimal = problem.sol_status == pulp.LpSolutionOptimal
    chains = connected(size, *linked.reshape(-1, 2).T)
    return Clustering(chains=chains, optimal=optimal), problem.objective.value() or 0.0
