import numpy as np
import torch
from torch import nn

from evcoref.models.paper.networks import N_CLASSES, MentionEnsemble
from evcoref.models.paper.storage import read_arrays, write_arrays
from evcoref.training.paper.mentions import MEMBERS


def test_the_stacked_ensemble_is_the_mean_of_its_ten_members():
    torch.manual_seed(0)
    members = nn.ModuleList(member.network(20) for member in MEMBERS).eval()
    features = torch.randn(7, 20)
    logits = torch.stack([member(features) for member in members])
    expected = torch.cat(
        [logits[..., :N_CLASSES].softmax(2), logits[..., N_CLASSES:].softmax(2)], 2
    )
    assert len(members) == 10
    torch.testing.assert_close(MentionEnsemble(members.state_dict())(features), expected.mean(0))


def test_each_stored_row_keeps_its_own_precision(tmp_path):
    matrix = np.random.default_rng(0).normal(size=(3, 50)) * [[1e-3], [0], [1e3]]
    write_arrays(tmp_path / "file", {"matrix": matrix, "bias": np.array([0.25, -3])})
    stored = read_arrays(tmp_path / "file")
    assert stored["bias"].tolist() == [0.25, -3]
    assert (abs(stored["matrix"] - matrix) <= abs(matrix).max(axis=1, keepdims=True) / 250).all()
