"""Writes trained networks as a model folder: ONNX graphs whose large matrices are int8."""

import warnings
from copy import deepcopy
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from evcoref.models.joint.feeds import (
    Encoded,
    Feed,
    Group,
    chain_feed,
    pronoun_feed,
    split_windows,
    word_feed,
)
from evcoref.models.joint.networks import Networks
from evcoref.models.joint.words import WordReader
from evcoref.models.wordpieces import WordPieces

_SMALLEST_QUANTISED = 8_192
_LARGEST_WEIGHT = 63  # at 127, products overflow on x86 processors that lack VNNI
_TRACED_TEXT = "It rained, and that flooded the road. This closed it for days, the police said."


class _Int8Product(torch.autograd.Function):
    @staticmethod
    def forward(_: Any, inputs: Tensor, weight: Tensor, scale: Tensor, bias: Tensor) -> Tensor:
        return inputs @ (weight * scale) + bias

    @staticmethod
    def symbolic(graph: Any, inputs: Any, weight: Any, scale: Any, bias: Any) -> Any:
        zero = graph.op("Constant", value_t=torch.tensor(0, dtype=torch.int8))
        output = graph.op("com.microsoft::DynamicQuantizeMatMul", inputs, weight, scale, zero, bias)
        return output.setType(inputs.type().with_sizes([None] * inputs.type().dim()))


class _Int8Linear(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight = linear.weight.detach().T
        scale = weight.abs().amax(0).clamp(min=1e-8) / _LARGEST_WEIGHT
        self.weight_int8 = nn.Buffer((weight / scale).round().to(torch.int8).contiguous())
        self.weight_scale = nn.Buffer(scale)
        self.bias = nn.Buffer(torch.zeros_like(scale)) if linear.bias is None else linear.bias

    def forward(self, inputs: Tensor) -> Tensor:
        return _Int8Product.apply(inputs, self.weight_int8, self.weight_scale, self.bias)


class _Positional(nn.Module):
    def __init__(self, network: nn.Module, names: list[str]) -> None:
        super().__init__()
        self.network, self._names = network, names

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        return tuple(self.network(**dict(zip(self._names, inputs, strict=True))))


def export_networks(trained: Networks, wordpieces: WordPieces, path: Path) -> None:
    networks = deepcopy(trained).cpu().eval().requires_grad_(False)
    for module in list(networks.modules()):
        for name, child in module.named_children():
            if isinstance(child, nn.Linear) and child.weight.numel() >= _SMALLEST_QUANTISED:
                setattr(module, name, _Int8Linear(child))
    words = WordReader(wordpieces)(_TRACED_TEXT)
    window = word_feed(list(split_windows(words))[:1], wordpieces)
    del window["attended"]  # one window a call is never padded
    states = {"states": networks.words(**networks.tensors(window))[0]}
    text = Encoded(words, 0, np.arange(len(words)), np.ones(len(words), np.float32))
    group = Group(text, np.array([1, 2, 3, 5, 7, 10, 12, 13, 16, 17]))
    path.mkdir(parents=True, exist_ok=True)
    _export(networks, "words", window, path)
    _export(networks, "pronouns", states | pronoun_feed(text), path)
    _export(networks, "chains", states | chain_feed([group], wordpieces), path)


def _export(networks: Networks, name: str, feed: Feed, path: Path) -> None:
    tensors, file = networks.tensors(feed), path / f"{name}.onnx"
    widths = {"states": 1, "vectors": 2, "cues": 2}
    free = {key: [n for n in range(t.ndim) if n != widths.get(key)] for key, t in tensors.items()}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            _Positional(networks.get_submodule(name), list(tensors)).eval(),
            tuple(tensors.values()),
            file,
            input_names=list(tensors),
            dynamic_axes=free,
            opset_version=20,
            do_constant_folding=False,  # folding renames weights, which a GPU loads by name
            dynamo=False,
        )
    graph = onnx.load(file)
    onnx.helper.strip_doc_string(graph)  # these hold the trainer's file paths
    onnx.save(graph, file)
