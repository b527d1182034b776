"""Train the pair classifier (Choubey & Huang, 4.1) on gold mentions."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.optim import AdamW

from evcoref.models.paper.networks import PairClassifier, in_batches
from evcoref.models.paper.pair_features import pair_inputs
from evcoref.models.paper.scorer import batch_pairs
from evcoref.models.paper.vectors import WordVectors
from evcoref.training.paper.descent import ROWS_A_STEP, Descent, fast_precision, steps_an_epoch
from evcoref.training.paper.examples import Example

# Nearly all pairs are plain negatives. They are drawn seldom and count for more when they are,
# so that the scores stay true log-odds.
PLAIN_NEGATIVE_RATE = 0.08
ALIKE = 0.35
LEARNING_RATE = 5e-3


def train_pairs(
    examples: Sequence[Example], vectors: WordVectors, epochs: int
) -> dict[str, Tensor]:
    documents = [(example.parse, list(example.triggers)) for example in examples]
    inputs = pair_inputs(documents, vectors)
    first, second = torch.as_tensor(batch_pairs(documents)[1])
    chains = torch.tensor([m.chain for example in examples for m in example.triggers.values()])
    corefer = chains[first] == chains[second]
    cosines = in_batches(lambda rows: inputs.cosines(first[rows], second[rows]), len(first))
    rates = torch.where(corefer | torch.as_tensor(cosines > ALIKE), 1.0, PLAIN_NEGATIVE_RATE)

    one = torch.arange(1)
    network = PairClassifier(inputs.words(one).shape[1], inputs.comparison(one, one).shape[1])
    optimiser = AdamW(network.parameters(), lr=LEARNING_RATE, weight_decay=0.1, fused=True)
    descent = Descent.of(optimiser, epochs * steps_an_epoch(int(rates.sum())))
    bounds = rates.double().cumsum(dim=0)
    while not descent.is_finished:
        rows = torch.searchsorted(bounds, torch.rand(ROWS_A_STEP, dtype=torch.double) * bounds[-1])
        with fast_precision():
            logits = network(inputs, first[rows], second[rows]).float()
        descent.step(
            binary_cross_entropy_with_logits(logits, corefer[rows].float(), 1 / rates[rows])
        )
    return network.state_dict()
