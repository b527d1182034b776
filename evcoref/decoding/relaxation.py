"""The reduced model as a linear programme in HiGHS: no big M, and triangles only as needed."""

from collections.abc import Sequence

import highspy
import numpy as np

from evcoref.analysis import Floats, Ints
from evcoref.decoding.objective import Objective
from evcoref.decoding.partitions import members

TOLERANCE = 1e-6
_ALL_TRIANGLES_UP_TO = 16  # mentions in a group

Row = tuple[Sequence[int], Sequence[float], float]  # columns, coefficients, upper bound


class Relaxation:
    """Its first columns are the links: one for each two mentions of the same group."""

    def __init__(self, objective: Objective, groups: Ints) -> None:
        self.first, self.second = np.nonzero(np.triu(groups[:, None] == groups, 1))
        self._links = np.zeros((objective.size, objective.size), dtype=np.int32)
        self._links[self.first, self.second] = np.arange(len(self.first))
        self._links += self._links.T
        self._groups = members(groups)
        self._group_links = [self._links[np.ix_(group, group)] for group in self._groups]
        self._costs: list[float] = objective.cost_matrix()[self.first, self.second].tolist()
        rows = [*self._topic_rows(objective), *self._global_rows(objective)]

        self._highs = highspy.Highs()
        self._highs.setOptionValue("output_flag", False)
        self._highs.setOptionValue("presolve", "off")  # it costs more than these solves do
        count, none = len(self._costs), np.zeros(0, dtype=np.int32)
        self._highs.addCols(count, self._costs, np.zeros(count), np.ones(count), 0, none, none, [])
        if rows:
            columns, coefficients, bounds = zip(*rows, strict=True)
            starts = np.cumsum([0, *map(len, columns[:-1])])
            self._add_rows(
                np.array(bounds), starts, np.concatenate(columns), np.concatenate(coefficients)
            )
        # The first solve would only link every pair that attracts, so its triangles are known.
        self.add_violated_triangles(1.0 * (np.array(self._costs[: len(self.first)]) < 0))

    @property
    def size(self) -> int:
        return self._highs.getNumRow() + self._highs.getNumCol()

    def _reward(self, amount: float) -> int:
        self._costs.append(-amount)
        return len(self._costs) - 1

    def _topic_rows(self, objective: Objective) -> list[Row]:
        """Equation 4: a topic is covered only if one of its pairs is linked."""
        coverers: dict[tuple[int, float], list[int]] = {}
        for pair in np.flatnonzero(objective.topic_rewards):
            topic = objective.topics[pair], objective.topic_rewards[pair]
            link = self._links[objective.first[pair], objective.second[pair]]
            coverers.setdefault(topic, []).append(link)
        return [_at_most(self._reward(reward), links) for (_, reward), links in coverers.items()]

    def _global_rows(self, objective: Objective) -> list[Row]:
        """Equations 5 to 7: a mention that opens a global chain earns for each of its links."""
        rows: list[Row] = []
        if not objective.global_reward:
            return rows
        for group, links in zip(self._groups, self._group_links, strict=True):
            sentences = objective.sentences[group]
            for place in np.flatnonzero(sentences[-1] - sentences >= objective.global_stretch):
                opens, own = self._reward(0.0), links[place]
                far = sentences - sentences[place] >= objective.global_stretch
                rows.append(_at_most(opens, own[far].tolist()))
                rows += [((opens, earlier), (1, 1), 1) for earlier in own[:place].tolist()]
                for later in own[place + 1 :].tolist():
                    earned = self._reward(objective.global_reward)
                    rows += [_at_most(earned, [opens]), _at_most(earned, [later])]
        return rows

    def add_violated_triangles(self, links: Floats) -> int:
        """Equation 2, where these values break it. Returns how many rows that took."""
        found = np.concatenate([_violated(columns, links) for columns in self._group_links])
        if count := len(found):
            signs = np.tile([1.0, 1.0, -1.0], count)
            self._add_rows(np.ones(count), 3 * np.arange(count), found.ravel(), signs)
        return count

    def _add_rows(
        self, bounds: np.ndarray, starts: np.ndarray, columns: np.ndarray, signs: np.ndarray
    ) -> None:
        lower = np.full(len(bounds), -np.inf)
        self._highs.addRows(len(bounds), lower, bounds, len(columns), starts, columns, signs)

    def restrict(self, link: int, lower: float, upper: float) -> None:
        self._highs.changeColBounds(link, lower, upper)

    def solve(self, most_iterations: int) -> tuple[float | None, Floats, int]:
        """The bound (infinite if infeasible, None if unfinished), the links, the iterations."""
        self._highs.setOptionValue("simplex_iteration_limit", most_iterations)
        self._highs.run()
        bound = {
            highspy.HighsModelStatus.kOptimal: self._highs.getObjectiveValue(),
            highspy.HighsModelStatus.kInfeasible: np.inf,
        }.get(self._highs.getModelStatus())
        links = np.array(self._highs.getSolution().col_value[: len(self.first)])
        return bound, links, max(int(self._highs.getInfoValue("simplex_iteration_count")[1]), 0)


def _at_most(column: int, others: Sequence[int]) -> Row:
    return (column, *others), (1, *[-1] * len(others)), 0


def _violated(columns: Ints, links: Floats) -> Ints:
    """Rows of columns (ij, jk, ik) of one group for which x_ij + x_jk - x_ik > 1."""
    values = links[columns]
    np.fill_diagonal(values, 0)
    one, other = np.nonzero(np.triu(values < 1 - TOLERANCE, 1))
    excess = values[one] + values[other] - values[one, other, None] - 1
    if len(columns) <= _ALL_TRIANGLES_UP_TO:
        pair, middle = np.nonzero(excess > TOLERANCE)
    else:  # the worst for each pair, so that a round's rows grow with the square, not the cube
        pair = np.flatnonzero(excess.max(axis=1) > TOLERANCE)
        middle = excess[pair].argmax(axis=1)
    one, other = one[pair], other[pair]
    return np.stack([columns[one, middle], columns[middle, other], columns[one, other]], axis=1)
