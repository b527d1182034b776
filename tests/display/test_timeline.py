from datetime import date

import pytest

from evcoref.display.timeline import build_timeline


@pytest.mark.parametrize(
    ("first", "last", "unit", "periods"),
    [
        (date(2024, 2, 28), date(2024, 3, 1), "day", ["2024-02-28", "2024-02-29", "2024-03-01"]),
        (date(2023, 11, 1), date(2024, 1, 31), "month", ["2023-11", "2023-12", "2024-01"]),
        (date(2010, 1, 1), date(2016, 1, 1), "year", [str(year) for year in range(2010, 2017)]),
        (date(1, 1, 1), date(9999, 12, 31), "year", ["0001", "9999"]),
    ],
)
def test_the_unit_fits_the_span(first, last, unit, periods):
    timeline = build_timeline({("life", first): 2, ("life", last): 3, ("sport", None): 4})
    assert (timeline.unit, timeline.periods, timeline.n_undated) == (unit, periods, 4)
    assert timeline.counts == {"life": [2, *[0] * (len(periods) - 2), 3]}


def test_no_dates_give_no_periods():
    timeline = build_timeline({("life", None): 1})
    assert (timeline.periods, timeline.counts, timeline.n_undated) == ([], {}, 1)
