"""Every Python process of the tests' Ray clusters starts here.

Where a test asks, the toy model takes the place of `joint`, and any attempt to reach another
machine is noted and stopped.
"""

import os
import sys
from importlib import import_module
from types import ModuleType

_LOOPBACK = (None, "", "localhost", "127.0.0.1", "::1", "0.0.0.0", os.uname().nodename)


def _toy(path, *, device):
    return import_module("tests.cluster.toy").ToyModel(path, device=device)


def _guard(event, arguments):
    if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event == "socket.getaddrinfo":
        host = arguments[0]
    else:
        return
    if host not in _LOOPBACK:
        with open(os.environ["TEST_OUTSIDE_LOG"], "a") as log:  # noqa: PTH123
            print(host, sys.argv, file=log)
        raise OSError(f"the tests do not reach {host}")


if "TEST_TOY_MODEL" in os.environ:
    sys.modules["evcoref.models.joint.model"] = module = ModuleType("toy")
    module.JointModel = _toy
if "TEST_OUTSIDE_LOG" in os.environ:
    sys.addaudithook(_guard)
