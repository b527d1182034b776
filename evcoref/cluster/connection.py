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

_QUIET: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
_STORE_BYTES, _STORE_BYTES_A_WORKER = 100 * 2**20, 30 * 2**20


@contextmanager
def confined() -> Iterator[str]:
    """Ray processes started within send no usage reports and probe no address. Ray reads some
    of this on import, so import it afterwards. Yields the home folder that workers should see.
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
    except (ConnectionError, ValueError) as error:
        advice = "correct RAY_ADDRESS, or unset it to run on this machine"
        raise EvcorefError(f"cannot join the cluster at {address}: {advice}") from error
    try:
        yield workers or math.inf
    finally:
        ray.shutdown()


def _private(workers: int | None) -> Iterator[float]:
    with confined() as home:
        import ray

        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        try:
            ray.init(
                "local",  # never a cluster that happens to run on this machine
                num_cpus=workers,
                include_dashboard=False,
                object_store_memory=_STORE_BYTES + _STORE_BYTES_A_WORKER * (workers or cores),
                runtime_env={"env_vars": {"HOME": home}},  # for storage credentials
                **_QUIET,
            )
            os.environ["HOME"] = home
            yield workers or max(1, min(cores, ray.cluster_resources()["CPU"]))
        finally:
            ray.shutdown()
