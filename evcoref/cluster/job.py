"""One run from start to end: list, lock, plan, work, and say what happened."""

import secrets
from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from time import monotonic
from typing import Any

from evcoref.cluster import messages
from evcoref.cluster.connection import connected
from evcoref.cluster.inputs import Input, find_input
from evcoref.cluster.lock import locked
from evcoref.cluster.output import RUNS, Output
from evcoref.cluster.planning import Plan, make_plan
from evcoref.cluster.progress import Progress
from evcoref.cluster.settings import Settings
from evcoref.cluster.storage import locate
from evcoref.cluster.summary import summarise
from evcoref.errors import EvcorefError
from evcoref.readers import check_fields

_FILES_TO_CHECK = 10


@dataclass(frozen=True, kw_only=True)
class Job:
    inputs: Sequence[str]
    output: str
    settings: Settings
    max_failed: float
    workers: int | None = None
    prune: bool = False
    dry_run: bool = False
    started: float = field(default_factory=monotonic)


def run_job(job: Job) -> int:
    """The exit code: 1 if a file could not be read or too many documents failed."""
    output = _open_output(job.output)
    inputs = [find_input(name, output.root) for name in job.inputs]
    is_new = not (output.root / RUNS).exists()
    if job.dry_run or is_new:
        plan = _plan(job, inputs, output)  # a mistake in the command leaves no folder behind
        if job.dry_run:
            messages.preview(plan, prune=job.prune)
            return 0
    with locked(output):
        plan = _plan(job, inputs, output)
        messages.announce(plan, inputs, prune=job.prune)
        progress = Progress(sum(s.size for g in plan.groups for s in g.sources if s.location))
        try:
            _carry_out(job, plan, output, progress)
        except (EvcorefError, KeyboardInterrupt) as error:
            with suppress(EvcorefError):
                output.write_summary(_summary(job, plan, progress, str(error) or "interrupted"))
            raise
        summary = _summary(job, plan, progress, None)
        output.write_summary(summary)
    return messages.conclude(summary, output.root.uri, job.max_failed)


def _open_output(name: str) -> Output:
    root = locate(name)
    if root.info().is_file:
        raise EvcorefError(f"{root.uri} is a file: give --output a folder")
    if root.path.split("/")[0] == ".":
        raise EvcorefError(
            f"{name} lies in Ray's copy of the working directory, which Ray deletes: "
            "give --output an absolute path or a URI"
        )
    return Output(root, f"{datetime.now(UTC):%Y%m%dT%H%M%S.%fZ}-{secrets.token_hex(3)}")


def _plan(job: Job, inputs: Sequence[Input], output: Output) -> Plan:
    inventory = output.inventory()
    if output.success.exists() and not (inventory.shards or (output.root / RUNS).exists()):
        raise EvcorefError(f"{output.root.uri} is another program's output: choose a new folder")
    plan = make_plan(inputs, inventory, job.settings.fingerprint, prune=job.prune)
    for each in inputs:
        _check_fields(each, plan.reasons, job.settings)
    return plan


def _check_fields(given: Input, pending: Container[str], settings: Settings) -> None:
    """Refuse an INPUT whose files all lack a field. One odd file among good ones is just rows."""
    if not all(file.uri in pending for file in given.files):
        return
    locations = [file.location for file in given.files if file.size and file.location]
    errors = []
    for location in locations[:: len(locations) // _FILES_TO_CHECK + 1]:
        try:
            check_fields(location.filesystem, location.path, settings.fields)
            return
        except EvcorefError as error:
            errors.append(error)
    if errors:
        raise errors[0]


def _carry_out(job: Job, plan: Plan, output: Output, progress: Progress) -> None:
    if plan.groups or plan.obsolete:
        output.success.delete()
    for shard in plan.obsolete:
        output.delete(shard)
    if plan.groups:
        with connected(job.workers) as workers:
            from evcoref.cluster.execution import execute

            execute(plan.groups, output, job.settings, progress, workers)
    if not progress.unreadable:
        output.mark_complete()


def _summary(job: Job, plan: Plan, progress: Progress, error: str | None) -> dict[str, Any]:
    summary = summarise(plan, progress, job.settings, started=job.started, pruned=job.prune)
    return summary | {"error": error}
