"""The GPU's runtime: the same stored weights, in torch and half precision."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from torch import Tensor
from transformers import AutoConfig, AutoModel

from evcoref.models.joint.backend import NETWORKS
from evcoref.models.joint.feeds import Feed
from evcoref.models.joint.networks import Networks

_FEWEST_WORDS_A_CALL = 2048


class TorchBackend:
    words_a_call = 65_536
    pairs_a_call = 500_000

    def __init__(self, path: Path, settings: dict[str, Any], device: str) -> None:
        self._networks = load_networks(path, settings)
        self._networks.eval().to(device, torch.float32 if device == "cpu" else torch.float16)

    @torch.inference_mode()
    def run(self, network: str, feed: Feed) -> Sequence[Tensor]:
        return self._networks.get_submodule(network)(**self._networks.tensors(feed))

    def join(self, parts: Sequence[Tensor]) -> Tensor:
        return torch.cat(list(parts))

    def fetch(self, output: Tensor) -> np.ndarray:
        return output.cpu().numpy()

    def halving(
        self, infer: Callable[[Sequence[Any]], list[Any]], batch: Sequence[Any]
    ) -> list[Any]:
        """Out of memory, halve the batch, and from then on the size of each call."""
        try:
            return infer(batch)
        except torch.OutOfMemoryError:
            if len(batch) == 1 and self.words_a_call == _FEWEST_WORDS_A_CALL:
                raise
        self.words_a_call = max(self.words_a_call // 2, _FEWEST_WORDS_A_CALL)
        self.pairs_a_call //= 2
        middle = len(batch) // 2
        halves = filter(None, (batch[:middle], batch[middle:]))
        return [result for half in halves for result in self.halving(infer, half)]


def load_networks(path: Path, settings: dict[str, Any], **encoder_options: str) -> Networks:
    encoder = AutoModel.from_config(AutoConfig.for_model(**settings["encoder"]), **encoder_options)
    networks = Networks(encoder, len(settings["tags"]), len(settings["relations"]))
    for name in NETWORKS:
        networks.adopt(_stored_weights(path, name))
    return networks


def _stored_weights(path: Path, network: str) -> dict[str, Tensor]:
    graph = onnx.load(path / f"{network}.onnx").graph
    stored = {item.name: onnx.numpy_helper.to_array(item) for item in graph.initializer}
    # The exporter keeps one copy of equal tensors.
    copies = (node for node in graph.node if node.op_type == "Identity" and node.input[0] in stored)
    stored |= {node.output[0]: stored[node.input[0]] for node in copies}
    for name in [name.removesuffix("_int8") for name in stored if name.endswith("_int8")]:
        stored[name] = (stored[f"{name}_int8"] * stored[f"{name}_scale"]).T.copy()
    return {
        name.replace("network", network, 1): torch.tensor(array) for name, array in stored.items()
    }
