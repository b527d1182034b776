"""One run at a time in an output folder. A dead run never keeps the next one out."""

import fcntl
import random
import shutil
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from evcoref.cluster.output import RUNS, Output
from evcoref.errors import EvcorefError

HEARTBEAT_SECONDS = 3.0
MISSED_BEATS = 8


def locked(output: Output) -> AbstractContextManager[None]:
    """Hold the output, and with it the ticket that every write checks."""
    return _file_lock(output) if output.root.is_local else _lease(output)


def _busy(output: Output) -> EvcorefError:
    return EvcorefError(f"another run is writing to {output.root.uri}: wait for it to end")


@contextmanager
def _file_lock(output: Output) -> Iterator[None]:
    """The kernel frees the lock when its process dies, however it dies."""
    runs, live = Path(output.root.path, RUNS), Path(output.live.path)
    runs.mkdir(parents=True, exist_ok=True)
    with (runs / "lock").open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise _busy(output) from None
        shutil.rmtree(live, ignore_errors=True)
        try:
            live.mkdir(exist_ok=True)
            output.ticket.write(b"")
            yield
        finally:
            shutil.rmtree(live, ignore_errors=True)


@contextmanager
def _lease(output: Output) -> Iterator[None]:
    """An object store has no locks, so a live run keeps rewriting its ticket."""
    _take_ticket(output)
    ended = threading.Event()
    heart = threading.Thread(target=_beat, args=(output, ended), daemon=True)
    heart.start()
    try:
        yield
    finally:
        ended.set()
        heart.join()
        with suppress(OSError):
            output.ticket.delete()


def _take_ticket(output: Output) -> None:
    while True:
        _outwait_others(output)
        output.ticket.write(b"")
        if not _other_tickets(output):
            return
        output.ticket.delete()  # two runs came at once, and at least one has seen the other
        time.sleep(random.uniform(0, HEARTBEAT_SECONDS))


def _outwait_others(output: Output) -> None:
    """Watch for a heartbeat rather than compare times, so that no clock needs to be right."""
    first = latest = _other_tickets(output)
    if first:
        print(f"waiting to see if the run that holds {output.root.uri} is alive", file=sys.stderr)
    deadline = time.monotonic() + HEARTBEAT_SECONDS * MISSED_BEATS
    while latest and time.monotonic() < deadline:
        time.sleep(HEARTBEAT_SECONDS / 3)
        latest = _other_tickets(output)
        if any(first.setdefault(name, beat) != beat for name, beat in latest.items()):
            raise _busy(output)
    for name in latest:
        (output.live / name).delete()


def _other_tickets(output: Output) -> dict[str, bytes]:
    tickets = {}
    for name in {info.base_name for info in output.live.files()} - {output.run_id}:
        with suppress(FileNotFoundError):
            tickets[name] = (output.live / name).read()
    return tickets


def _beat(output: Output, ended: threading.Event) -> None:
    while not ended.wait(HEARTBEAT_SECONDS):
        with suppress(OSError):
            if not output.ticket.exists():
                return  # taken for dead, as after a long pause: the next write stops this run
            output.ticket.write(b"%020d" % time.time_ns())
