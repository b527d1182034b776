"""Records become articles in their reader, unless that is too slow to keep the workers busy.

Taking the boilerplate out of a web page costs more than finding its events, so one huge WARC
file would otherwise go at the pace of one core.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from time import process_time

import ray

from evcoref.article import Article
from evcoref.readers import RawRecord, UnreadableFileError

SLOW_SECONDS = 0.002  # a record
_RECORDS_TO_TELL = 200
_LOT_RECORDS, _LOT_SIZE = 32, 4_000_000


def parse_records(records: Iterator[RawRecord], helpers: Callable[[], int]) -> Iterator[Article]:
    """In order. `helpers` says how many other processes may work on this file just now."""
    spent = 0.0
    for count, record in enumerate(records, 1):
        started = process_time()
        article = record.article()
        spent += process_time() - started
        yield article
        if count >= _RECORDS_TO_TELL and spent > count * SLOW_SECONDS and helpers() > 1:
            yield from _with_helpers(records, helpers)


def _with_helpers(records: Iterator[RawRecord], helpers: Callable[[], int]) -> Iterator[Article]:
    pending: deque[ray.ObjectRef] = deque()
    lot: list[RawRecord] = []
    fault = None
    try:
        for record in records:
            lot.append(record)
            if len(lot) == _LOT_RECORDS or sum(each.size for each in lot) > _LOT_SIZE:
                pending.append(_parse.remote(lot))
                lot = []
            while len(pending) > helpers():
                yield from ray.get(pending.popleft())
    except UnreadableFileError as error:
        fault = error  # the records before it still count
    for parsed in pending:
        yield from ray.get(parsed)
    yield from (record.article() for record in lot)
    if fault:
        raise fault


# No CPU of its own: the workers hold them all, and are idle for want of articles.
@ray.remote(num_cpus=0, scheduling_strategy="SPREAD")
def _parse(records: Sequence[RawRecord]) -> list[Article]:
    return [record.article() for record in records]
