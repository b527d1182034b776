"""The cluster that was named, or a private Ray that talks to nobody."""

import logging
import math
import os
import secrets
import site
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from evcoref.errors import EvcorefError
from evcoref.failures import cause

_QUIET: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
# Nobody watches a private Ray, and the idle processes that it starts ahead would not be used.
_LEAN = {
    "enable_metrics_collection": False,
    "task_events_report_interval_ms": 0,
    "enable_worker_prestart": False,
    "prestart_worker_first_driver": False,
}
_STORE_BYTES, _STORE_BYTES_A_WORKER = 100 * 2**20, 30 * 2**20


@contextmanager
def confined() -> Iterator[str]:
    """A Ray that is imported, started and stopped within sends no usage reports and probes no
    address. Yields the real home folder, which its workers should be given.
    """
    home = str(Path.home())
    os.environ.update(
        RAY_USAGE_STATS_ENABLED="0",
        RAY_USAGE_STATS_REPORT_URL="disabled",
        RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",
        RAY_ENABLE_UV_RUN_RUNTIME_ENV="0",  # or Ray would copy the current folder to each worker
    )
    os.environ.setdefault("RAY_AUTH_TOKEN", secrets.token_hex(32))
    os.environ.setdefault("PYTHONUSERBASE", site.getuserbase())  # `pip install --user` is in HOME
    with tempfile.TemporaryDirectory() as folder:
        # Without this file the head asks every cloud's metadata service where it is.
        Path(folder, "ray_bootstrap_config.yaml").write_text("{}")
        os.environ["HOME"] = folder
        try:
            yield home
        finally:
            os.environ["HOME"] = home


@contextmanager
def connected(workers: int | None) -> Iterator[float]:
    """Yields the most workers to use. `ray job submit` names its cluster in RAY_ADDRESS."""
    address = os.environ.get("RAY_ADDRESS")
    if address and address != "local":
        yield from _attached(address, workers)
    else:
        yield from _private(workers)


def _attached(address: str, workers: int | None) -> Iterator[float]:
    import ray

    try:
        ray.init(address, **_QUIET)
    except Exception as error:
        advice = "unset RAY_ADDRESS to run on this machine"
        raise EvcorefError(f"cannot join {address} ({cause(error)}): {advice}") from error
    try:
        yield workers or math.inf
    finally:
        ray.shutdown()


def _private(workers: int | None) -> Iterator[float]:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    with confined() as home:
        import ray

        try:
            ray.init(
                "local",  # never a cluster that happens to run on this machine
                num_cpus=workers,
                include_dashboard=False,
                object_store_memory=_STORE_BYTES + _STORE_BYTES_A_WORKER * (workers or cores),
                runtime_env={"env_vars": {"HOME": home}},  # for storage credentials
                _system_config=dict(_LEAN),
                **_QUIET,
            )
        except Exception as error:
            raise EvcorefError(f"Ray did not start on this machine: {cause(error)}") from error
        os.environ["HOME"] = home
        try:
            yield workers or max(1, min(cores, ray.cluster_resources()["CPU"]))
        finally:
            ray.shutdown()
