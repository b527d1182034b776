"""The record of a run in `_runs/`, and its verdict."""

from collections import Counter
from dataclasses import asdict
from time import monotonic
from typing import Any

from evcoref import __version__
from evcoref.cluster.planning import Plan
from evcoref.cluster.progress import Progress
from evcoref.cluster.settings import Settings
from evcoref.cluster.usage import peak_megabytes

SUMMARY_VERSION = 1


def summarise(
    plan: Plan, progress: Progress, settings: Settings, *, started: float, pruned: bool
) -> dict[str, Any]:
    """docs/operations.md explains each field."""
    now = monotonic()
    statuses = plan.done + progress.statuses
    began, ended = progress.began or now, progress.ended or now
    times = {"total": now - started, "startup": began - started, "work": max(ended - began, 0)}
    return {
        "summary_version": SUMMARY_VERSION,
        "evcoref": __version__,
        "model": settings.model_id,
        "fields": asdict(settings.fields),
        "files": plan.n_files,
        "files_read": len(plan.reasons),
        "unreadable_files": progress.unreadable,
        "vanished_files": [] if pruned else plan.vanished,
        "pruned_files": plan.vanished if pruned else [],
        "documents": statuses.total(),
        "statuses": dict(statuses.most_common()),
        "failed_share": max(_failed_share(statuses), _failed_share(progress.statuses)),
        "computed": progress.computed,
        "words": progress.words,
        "shards_written": progress.shards,
        "nodes": len(progress.workers),
        "workers": progress.workers.total(),
        "workers_lost": progress.workers_lost,
        "gpus": progress.gpus,
        "seconds": _rounded(times),
        "stage_seconds": _rounded(progress.usage.seconds),
        "peak_megabytes": {"driver": peak_megabytes(), **progress.usage.peak_megabytes},
    }


def _failed_share(statuses: Counter[str]) -> float:
    return (statuses["failed"] + statuses["unreadable"]) / max(statuses.total(), 1)


def _rounded(seconds: dict[str, float]) -> dict[str, float]:
    return {name: round(value, 3) for name, value in seconds.items()}
