import random
from datetime import UTC, datetime, timedelta

import pytest

from evcoref.readers.dates import parse_date

DAY = datetime(2024, 3, 17, tzinfo=UTC)
MOMENT = DAY + timedelta(hours=12)


@pytest.mark.parametrize(
    "value",
    [
        *["2024-03-17", " 2024/3/17 ", "2024.03.17", "20240317", 20240317, 20240317.0, 45368],
        *["17/03/2024", "3/17/2024", "3/17/24", "17.03.2024", "17-03-2024", "17-Mar-24"],
        *["March 17, 2024", "Sunday, 17th March 2024", "Mar. 17 2024", "17MAR2024"],
    ],
)
def test_days(value):
    assert parse_date(value) == DAY


@pytest.mark.parametrize(
    "value",
    [
        *["2024-03-17T12:00:00Z", "2024-03-17 17:30+0530", "2024-03-17 12:00:00 UTC"],
        *["Sun, 17 Mar 2024 08:00:00 EDT", "Sun Mar 17 12:00:00 +0000 2024", "3/17/2024 12:00 PM"],
        *["Sun Mar 17 2024 13:00:00 GMT+0100 (Central European Time)", "20240317T120000Z"],
        *["March 17, 2024 at 8:00 a.m. ET", "17 March 2024 14:00 GMT+2", "20240317120000"],
        *[1710676800, "1710676800.0", 1710676800_000, 1710676800 * 10**9, 45368.5],
    ],
)
def test_moments(value):
    assert parse_date(value) == MOMENT


@pytest.mark.parametrize(
    "value",
    [
        *[None, "", "soon", "yesterday", True, {}, float("nan"), float("inf"), 0, -1, 10**400],
        *["2024", 2024, "2024-03", "March 2024", "Monday, March 2024", "17 March", "12:30"],
        *["01/02/2024", "17-03-24", "2024-02-30", "2024-17-03", "13/13/2024", "0001-01-01"],
        *["17 March 2024 10:00 IST", "2024-W11", "1.71068E+12"],
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_unreadable_incomplete_or_ambiguous_is_none(value):
    assert parse_date(value) is None


@pytest.mark.parametrize(
    ("others", "month"),
    [(["13/02/2024"], 2), (["02/13/2024"], 1), ([], None), (["13/02/2024", "02/13/2024"], None)],
)
def test_the_files_other_dates_settle_the_order(read, others, month):
    dates = ["01/02/2024"] * 1200 * (len(others) == 1) + ["01/02/2024", *others]
    published = read("a.csv", "date,text\n" + "".join(f"{date},x\n" for date in dates))[0].published
    assert (published and published.month) == month


def test_any_date_comes_back_from_its_usual_spellings():
    rng = random.Random(0)
    spellings = [
        "%Y-%m-%d",
        "%Y/%m/%d",
        "%Y%m%d",
        "%d.%m.%Y",
        "%B %d, %Y",
        "%a, %d %b %Y",
        "%d-%b-%y",
    ]
    for _ in range(100):
        day = datetime(1975, 1, 1, tzinfo=UTC) + timedelta(days=rng.randrange(25_000))
        for value in [day.timestamp(), day.timestamp() * 1000, *map(day.strftime, spellings)]:
            assert parse_date(value) == day, value
