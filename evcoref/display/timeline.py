"""Daily counts gathered into as many days, months or years as a chart can show."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta

MAX_BARS = 72


@dataclass(frozen=True, kw_only=True)
class Timeline:
    unit: str
    periods: list[str]  # "2024-03-09", "2024-03" or "2024"
    counts: dict[str, list[int]]  # for each type, a count a period
    n_undated: int


def build_timeline(daily: Mapping[tuple[str, date | None], int]) -> Timeline:
    unit, periods = _periods(sorted({day for _, day in daily if day}))
    totals: Counter[tuple[str, str]] = Counter()
    for (kind, day), count in daily.items():
        if day:
            totals[kind, day.isoformat()[: len(periods[0])]] += count
    return Timeline(
        unit=unit,
        periods=periods,
        counts={kind: [totals[kind, each] for each in periods] for kind in {k for k, _ in totals}},
        n_undated=sum(count for (_, day), count in daily.items() if not day),
    )


def _periods(days: list[date]) -> tuple[str, list[str]]:
    """Periods with no articles are kept, so that gaps show."""
    if not days:
        return "day", []
    first, last = days[0], days[-1]
    n_days = (last - first).days + 1
    if n_days <= MAX_BARS:
        return "day", [(first + timedelta(n)).isoformat() for n in range(n_days)]
    months = range(first.year * 12 + first.month - 1, last.year * 12 + last.month)
    if len(months) <= MAX_BARS:
        return "month", [f"{month // 12:04}-{month % 12 + 1:02}" for month in months]
    years = list(range(first.year, last.year + 1))
    if len(years) > MAX_BARS:  # one placeholder date in year 1 must not squeeze out the rest
        years = sorted({day.year for day in days})
    return "year", [f"{year:04}" for year in years]
