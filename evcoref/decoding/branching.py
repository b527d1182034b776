"""Branch and cut over the relaxation, within a limit on work.

HiGHS's own branching cannot add triangles as it goes, takes longer to start than most documents
take to solve, and has no limit on its root node but the clock.
"""

from dataclasses import dataclass

import numpy as np

from evcoref.analysis import Clustering, Floats, Ints
from evcoref.decoding.objective import Objective
from evcoref.decoding.partitions import connected
from evcoref.decoding.relaxation import TOLERANCE, Relaxation

_ITERATIONS_A_ROUND = 100  # what starting HiGHS and looking for triangles are counted as
_SMALLEST_SIZE = 500  # a smaller model's iterations are no cheaper

Fixed = dict[int, float]


@dataclass
class Work:
    """What a document may still spend, in simplex iterations times rows and columns."""

    left: int


def branch_and_cut(objective: Objective, groups: Ints, work: Work) -> Clustering:
    """The best refinement of `groups`, or the best found when the work runs out."""
    relaxation = Relaxation(objective, groups)
    best, least = groups, np.inf
    applied: Fixed = {}
    nodes: list[Fixed] = [{}]
    while nodes:
        fixed = nodes.pop()
        for link in applied:
            relaxation.restrict(link, 0, 1)
        for link, value in (applied := fixed).items():
            relaxation.restrict(link, value, value)
        bound, links = _tighten(relaxation, least, work)
        if bound is None:
            return Clustering(chains=best, optimal=False)
        if bound >= least - TOLERANCE:
            continue
        linked = links > 0.5
        rounded = connected(objective.size, relaxation.first[linked], relaxation.second[linked])
        doubt = np.minimum(links, 1 - links)
        if doubt.max() <= TOLERANCE:
            best, least = rounded, bound
            continue
        if (value := objective.value(rounded)) < least:
            best, least = rounded, value
        link = int(doubt.argmax())
        nodes += [fixed | {link: float(not linked[link])}, fixed | {link: float(linked[link])}]
    return Clustering(chains=best, optimal=True)


def _tighten(relaxation: Relaxation, cutoff: float, work: Work) -> tuple[float | None, Floats]:
    """Solve and add triangles until none is violated, or the bound reaches the cutoff."""
    while work.left > 0:
        price = max(relaxation.size, _SMALLEST_SIZE)
        bound, links, iterations = relaxation.solve(min(work.left // price + 1, 2**30))
        work.left -= price * (iterations + _ITERATIONS_A_ROUND)
        if bound is None or bound >= cutoff or not relaxation.add_violated_triangles(links):
            return bound, links
    return None, np.zeros(0)
