from contextlib import contextmanager

import pytest

from evcoref.cluster.connection import confined

with confined():
    from ray.cluster_utils import Cluster

from tests.cluster import in_process
from tests.cluster.bench import TOY_ENVIRONMENT, Bench


class ToyCluster(Cluster):
    """Real Ray, whose workers load the toy model."""

    def add_node(self, **options):
        with _toy_environment():
            return super().add_node(object_store_memory=2**27, include_dashboard=False, **options)


@contextmanager
def _toy_environment():
    with pytest.MonkeyPatch.context() as patch:
        for name, value in TOY_ENVIRONMENT.items():
            patch.setenv(name, value)
        yield


@pytest.fixture
def bench(tmp_path, monkeypatch):
    """The whole job but for Ray's processes, for the many cases of planning and committing."""
    in_process.install(monkeypatch)
    return Bench(tmp_path)


@pytest.fixture(scope="module")
def cluster():
    """A head that does no work, as in cluster.yaml, and one node of two CPUs."""
    with confined():
        cluster = ToyCluster()
        try:
            cluster.add_node(num_cpus=0)
            cluster.add_node(num_cpus=2)
            yield cluster
        finally:
            cluster.shutdown()


@pytest.fixture
def on_ray(cluster, tmp_path, monkeypatch):
    monkeypatch.setenv("RAY_ADDRESS", cluster.address)
    bench = Bench(tmp_path)
    yield bench
    for process in bench.processes:
        process.kill()
        process.communicate()
