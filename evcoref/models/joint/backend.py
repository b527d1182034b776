"""What inference needs of a runtime, and the CPU's: ONNX Runtime over int8 weights."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import onnxruntime

from evcoref.models.joint.feeds import Feed

NETWORKS = ("words", "pronouns", "chains")


class Backend(Protocol):
    """Outputs stay where they were computed until they are fetched."""

    words_a_call: int
    pairs_a_call: int

    def run(self, network: str, feed: Feed) -> Sequence[Any]: ...

    def join(self, parts: Sequence[Any]) -> Any: ...

    def fetch(self, output: Any) -> np.ndarray: ...


class OnnxBackend:
    # Activations are scaled to int8 call by call, so a call never mixes texts.
    words_a_call = 0
    pairs_a_call = 0

    def __init__(self, path: Path) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = int(os.environ.get("OMP_NUM_THREADS") or 0)
        options.enable_mem_pattern = False  # it is kept for each shape, and shapes keep changing
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._sessions = {
            name: onnxruntime.InferenceSession(
                path / f"{name}.onnx", options, providers=["CPUExecutionProvider"]
            )
            for name in NETWORKS
        }
        self._inputs = {
            name: [wanted.name for wanted in session.get_inputs()]
            for name, session in self._sessions.items()
        }

    def run(self, network: str, feed: Feed) -> Sequence[np.ndarray]:
        return self._sessions[network].run(
            None, {name: feed[name] for name in self._inputs[network]}
        )

    def join(self, parts: Sequence[np.ndarray]) -> np.ndarray:
        return np.concatenate(parts)

    def fetch(self, output: np.ndarray) -> np.ndarray:
        return output
