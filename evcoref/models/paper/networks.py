"""The mention ensemble and the pair classifier (Choubey & Huang, 5.2 and 4.1)."""

from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from evcoref.analysis import EVENT_TYPES, REALIS, Floats
from evcoref.models.paper.pair_features import PairInputs
from evcoref.models.paper.storage import read_arrays

MENTIONS_FILE = "mentions.safetensors"
PAIRS_FILE = "pairs.safetensors"
N_CLASSES = len(EVENT_TYPES) + 1  # the last is "no event"
N_OUTPUTS = N_CLASSES + len(REALIS)
ROWS_A_BATCH = 256


class MentionEnsemble:
    """The classifiers as batched matrix products. Narrower ones are padded with zeros."""

    def __init__(self, weights: Mapping[str, Tensor]) -> None:
        members = range(len({name.split(".")[0] for name in weights}))
        self._layers = [
            (
                _stack([weights[f"{member}.{layer}.weight"].T for member in members]),
                _stack([weights[f"{member}.{layer}.bias"][None] for member in members]),
            )
            for layer in ("input", "hidden", "output")
        ]

    def __call__(self, features: Tensor) -> Tensor:
        """The members' mean probabilities: of each class, and then of each realis."""
        values = features
        for (weight, bias), activation in zip(self._layers, _ACTIVATIONS, strict=True):
            values = activation(values @ weight + bias)
        return values.mean(dim=0)


def _two_softmaxes(logits: Tensor) -> Tensor:
    return torch.cat([part.softmax(dim=-1) for part in logits.split(N_CLASSES, dim=-1)], dim=-1)


_ACTIVATIONS: tuple[Callable[[Tensor], Tensor], ...] = (torch.relu, torch.tanh, _two_softmaxes)


def _stack(matrices: list[Tensor]) -> Tensor:
    rows, columns = (max(matrix.shape[axis] for matrix in matrices) for axis in (0, 1))
    margins = [(0, columns - matrix.shape[1], 0, rows - matrix.shape[0]) for matrix in matrices]
    return torch.stack(list(map(nn.functional.pad, matrices, margins)))


class PairClassifier(nn.Module):
    def __init__(self, word_size: int, comparison_size: int) -> None:
        super().__init__()
        self.word = nn.Linear(word_size, 347)
        self.comparison = nn.Linear(comparison_size, 380)
        self.joined = nn.Linear(2 * 347 + 380, 10)
        self.output = nn.Linear(10, 1)

    @classmethod
    def of(cls, weights: Mapping[str, Tensor]) -> "PairClassifier":
        network = cls(weights["word.weight"].shape[1], weights["comparison.weight"].shape[1])
        network.load_state_dict(weights, assign=True)
        return network

    def forward(self, inputs: PairInputs, first: Tensor, second: Tensor) -> Tensor:
        """Log-odds: the last sigmoid is left to the decoder."""
        words = [self.word(inputs.words(rows)) for rows in (first, second)]
        layer = torch.cat([*words, self.comparison(inputs.comparison(first, second))], dim=1)
        # Centring is the same network with other biases, and it trains far better.
        return self.output(self.joined(layer.sigmoid() - 0.5).sigmoid())[:, 0]


def read_weights(file: Path, device: str = "cpu") -> dict[str, Tensor]:
    return {name: torch.as_tensor(a, device=device) for name, a in read_arrays(file).items()}


@torch.inference_mode()
def in_batches(network: Callable[[Tensor], Tensor], n_rows: int, device: str = "cpu") -> Floats:
    """Apply `network` to the row numbers, in batches of one size.

    A matrix product's rounding depends on its shape, and a row's result must not depend on
    how many others there are.
    """
    if not n_rows:
        return np.zeros(0, dtype=np.float32)
    steps = torch.arange(ROWS_A_BATCH, device=device)
    starts = range(0, n_rows, ROWS_A_BATCH)
    results = [network((start + steps).clamp(max=n_rows - 1)) for start in starts]
    return torch.cat(results)[:n_rows].cpu().numpy()
