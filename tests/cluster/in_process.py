"""Stands in for Ray's actors with plain objects, so that a whole run takes milliseconds.

Only tests of planning and committing use it. What Ray does is tested on Ray.
"""

import asyncio
import pickle
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import ray

from evcoref.cluster import job
from tests.cluster.toy import ToyModel


class Crash(BaseException):
    """The death of an actor, which its own code cannot catch."""


class _Reference:
    def __init__(self, value):
        self.value = value

    def __await__(self):
        yield from asyncio.sleep(0).__await__()
        return self.value


class _Method:
    def __init__(self, method, num_returns=1):
        self._method, self._num_returns = method, num_returns

    def options(self, num_returns):
        return _Method(self._method, num_returns)

    def remote(self, *arguments):
        values = [each.value if isinstance(each, _Reference) else each for each in arguments]
        try:
            result = _copied(self._method(*_copied(values)))
        except Crash:
            raise ray.exceptions.ActorDiedError from None
        return _Reference(result) if self._num_returns == 1 else map(_Reference, result)


class _Actor:
    def __init__(self, instance):
        self._instance = instance

    def __getattr__(self, name):
        return _Method(getattr(self._instance, name))


def _copied(value):
    return pickle.loads(pickle.dumps(value))


def install(monkeypatch):
    from evcoref.cluster import execution  # noqa: F401 (its tasks need the real `ray.remote`)

    def remote(**_):
        return lambda kind: SimpleNamespace(remote=lambda *given: _Actor(kind(*given)))

    context = SimpleNamespace(get_node_id=lambda: "here")
    monkeypatch.setattr(ray, "remote", remote)
    monkeypatch.setattr(ray, "kill", lambda actor: None)
    monkeypatch.setattr(ray, "nodes", lambda: [{"NodeID": "here", "Resources": {}}])
    monkeypatch.setattr(ray, "cluster_resources", lambda: {"CPU": 2})
    monkeypatch.setattr(ray, "get_runtime_context", lambda: context)
    monkeypatch.setattr(job, "connected", lambda workers: nullcontext(workers or 2))
    toy = SimpleNamespace(JointModel=ToyModel)
    monkeypatch.setitem(sys.modules, "evcoref.models.joint.model", toy)
