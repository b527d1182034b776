"""Arrays on disk: matrices as int8 with a scale for each row, the rest as they are."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from evcoref.analysis import Floats

_SCALES = ".scales"


def write_arrays(file: Path, arrays: Mapping[str, Floats]) -> None:
    stored = {}
    for name, array in arrays.items():
        stored[name] = np.ascontiguousarray(array, dtype=np.float32)
        if array.ndim > 1:
            scales = np.abs(stored[name]).max(axis=1, keepdims=True).clip(1e-8) / 127
            stored |= {
                name: np.round(stored[name] / scales).astype(np.int8),
                name + _SCALES: scales,
            }
    file.write_bytes(save(stored))


def read_arrays(file: Path) -> dict[str, Floats]:
    stored = load_file(file)
    return {
        name: array * stored.get(name + _SCALES, np.float32(1))
        for name, array in stored.items()
        if not name.endswith(_SCALES)
    }
