"""Dates as people and programs spell them. What is incomplete or ambiguous is None."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

# Asked only about a date such as 01/02/2024: does the day come first? None if nothing tells.
DayFirst = Callable[[], bool | None]

_LONGEST = 80
_YEARS = range(1600, 2200)
_CENTURY_PIVOT = 50  # '49 is 2049 and '50 is 1950, whatever today's date
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_YEAR_LAST = re.compile(r"(\d\d?) ?([/.-]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?![\d:]),?(.*)")
_SHORT_YEAR = re.compile(r"(\d\d?[- ][A-Za-z]{3,9}[- ])(\d\d)(?![\d:])")
_YEAR_FIRST = re.compile(r"(\d{4})[/.-](\d\d?)[/.-](\d\d?)(?!\d)")
_WEEK = re.compile(r"\d{4}-?W")
_MONTH_NAME = re.compile(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.IGNORECASE)
# dateutil reads "GMT+2" the POSIX way, as two hours behind.
_BEFORE_OFFSET = re.compile(r"(?:GMT|UTC) ?(?=[+-]\d)|\([A-Za-z ]+\)$")
_ZONE_HOURS = {"UT": 0, "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6}
_ZONE_HOURS |= {"PST": -8, "PDT": -7, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3}
_ZONE_HOURS |= {"MSK": 3, "HKT": 8, "SGT": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11}
_ZONE_CITIES = {"ET": "New_York", "CT": "Chicago", "MT": "Denver", "PT": "Los_Angeles"}
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_EPOCH_UNITS = {9: 1, 10: 1, 12: 10**3, 13: 10**3, 15: 10**6, 16: 10**6, 18: 10**9, 19: 10**9}
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_SPREADSHEET_DAYS = range(30_000, 60_000)  # 1982 to 2064; smaller numbers could count from 1970


def parse_date(value: Any, day_first: DayFirst = lambda: None) -> datetime | None:
    """In UTC, which a date with no zone is taken to be in."""
    if not (text := _spelling(value)):
        return None
    try:
        found = _from_number(text) if _NUMBER.fullmatch(text) else _from_words(text, day_first)
        if found is None or found.year not in _YEARS:
            return None
        return found.astimezone(UTC) if found.tzinfo else found.replace(tzinfo=UTC)
    except (ValueError, ArithmeticError, LookupError):
        return None


def possible_orders(value: Any) -> set[bool]:
    """Whether the day can be first (True) or second (False) in a date such as 13/02/2024."""
    if not (match := _YEAR_LAST.fullmatch(_spelling(value))):
        return set()
    first, second = int(match[1]), int(match[3])
    return {order for order, month in ((True, second), (False, first)) if month <= 12}


def _spelling(value: Any) -> str:
    text = "" if value is None else str(value)
    return " ".join(text.split()) if len(text) <= _LONGEST else ""


def _from_number(text: str) -> datetime | None:
    number = float(text)
    digits = str(int(number))
    if len(digits) in (8, 12, 14) and digits.startswith(("18", "19", "20")):
        with suppress(ValueError):
            return datetime.fromisoformat(f"{digits[:8]}T{digits[8:]:0<6}")
    if int(number) in _SPREADSHEET_DAYS:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    if unit := _EPOCH_UNITS.get(len(digits)):
        return _EPOCH + timedelta(seconds=number / unit)
    return None


def _from_words(text: str, day_first: DayFirst) -> datetime | None:
    if match := _YEAR_LAST.fullmatch(text):
        first, separator, second, year, rest = match.groups()
        if separator == "-" and len(year) == 2:  # the year could as well be first
            return None
        orders = possible_orders(text)
        order = orders.pop() if len(orders) == 1 else int(first) == int(second) or day_first()
        if order is None and separator != ".":  # with dots, the custom is day first
            return None
        day, month = (second, first) if order is False else (first, second)
        text = f"{_full_year(year)}-{month:0>2}-{day:0>2}{rest}"
    try:
        return None if _WEEK.match(text) else datetime.fromisoformat(text)
    except ValueError:
        return _from_free_text(text)


def _from_free_text(text: str) -> datetime | None:
    from dateutil.parser import parse

    text = _SHORT_YEAR.sub(lambda match: match[1] + _full_year(match[2]), text)
    text = _BEFORE_OFFSET.sub("", text)
    numeric = _YEAR_FIRST.match(text)
    if not (int(numeric[2]) <= 12 if numeric else _MONTH_NAME.search(text)):
        return None
    # dateutil fills gaps from its default: a date is complete if two defaults give the same.
    one, other = (
        parse(text, default=default, tzinfos=_zone)
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 20))
    )
    return one if one == other and str(one.year) in text else None


def _zone(name: str | None, offset: int | None) -> int | ZoneInfo:
    if offset is not None or name is None:
        return offset or 0
    if name in _ZONE_CITIES:
        return ZoneInfo(f"America/{_ZONE_CITIES[name]}")
    if name not in _ZONE_HOURS:
        raise ValueError(f"unknown time zone {name}")
    return _ZONE_HOURS[name] * 3600


def _full_year(year: str) -> str:
    if len(year) > 2:
        return year
    return ("20" if int(year) < _CENTURY_PIVOT else "19") + year
