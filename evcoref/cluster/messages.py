"""What a run tells its user before and after the work."""

import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from evcoref.cluster.inputs import Input
from evcoref.cluster.planning import Plan

_LISTED = 10


def preview(plan: Plan, *, prune: bool) -> None:
    """For `--dry-run`."""
    by_reason = defaultdict(list)
    for uri, reason in sorted(plan.reasons.items()):
        by_reason[reason].append(uri)
    _say(f"{plan.n_files - len(plan.reasons):,} of {_count(plan.n_files, 'file')} up to date")
    for reason, uris in by_reason.items():
        _list(f"would read {_count(len(uris), 'file')}: {reason}", uris)
    if plan.vanished:
        action = "would drop" if prune else "would keep"
        _list(f"{action} the rows of {_count(len(plan.vanished), 'vanished file')}", plan.vanished)
    if plan.obsolete:
        _say(f"would delete {_count(len(plan.obsolete), 'shard')} no longer needed")


def announce(plan: Plan, inputs: Sequence[Input], *, prune: bool) -> None:
    if skipped := [uri for each in inputs for uri in each.skipped]:
        _list(f"skipping {_count(len(skipped), 'file')} of no known format", skipped, warn=True)
    if plan.foreign:
        heading = "a glob of the tables will also read these files, which evcoref did not write"
        _list(heading, plan.foreign, warn=True)
    if plan.vanished:
        files = _count(len(plan.vanished), "vanished file")
        heading = f"dropping the rows of {files}"
        _list(
            heading if prune else f"keeping the rows of {files} (--prune drops them)",
            plan.vanished,
            warn=True,
        )
    if plan.reasons:
        _say(f"reading {len(plan.reasons):,} of {_count(plan.n_files, 'file')}", warn=True)


def conclude(summary: Mapping[str, Any], output: str, max_failed: float) -> int:
    """Returns the exit code."""
    statuses = ", ".join(f"{count:,} {status}" for status, count in summary["statuses"].items())
    _say(
        f"{_count(summary['documents'], 'document')} in {output} ({statuses or 'no records'}); "
        f"{summary['computed']:,} computed now, in {summary['seconds']['total']:.1f} s"
    )
    if causes := list(summary["unreadable_files"].values()):
        heading = f"evcoref: {_count(len(causes), 'file')} could not be read to the end"
        _list(heading, causes, warn=True)
    if too_many := summary["failed_share"] > max_failed:
        _say(
            f"evcoref: {summary['failed_share']:.1%} of the documents are failed or unreadable, "
            f"more than --max-failed {max_failed:g} allows: see their `error` column",
            warn=True,
        )
    return 1 if causes or too_many else 0


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _list(heading: str, items: Sequence[str], *, warn: bool = False) -> None:
    more = [f"and {len(items) - _LISTED:,} more"] if len(items) > _LISTED else []
    _say(heading, warn=warn)
    for item in [*items[:_LISTED], *more]:
        _say(f"  {item}", warn=warn)


def _say(line: str, *, warn: bool = False) -> None:
    # A file's name may hold a terminal's control codes.
    shown = line if line.isprintable() else ascii(line)[1:-1]
    print(shown, file=sys.stderr if warn else sys.stdout, flush=True)
