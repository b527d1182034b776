"""Trains the joint model, and keeps the epoch that does best on dev as it will really run."""

import hashlib
import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from evcoref.corpus import GoldDocument
from evcoref.decoding.baselines import greedy
from evcoref.errors import EvcorefError
from evcoref.evaluation.analysed import analyse_corpus, score_decoder
from evcoref.evaluation.parsing import score_parses
from evcoref.models.folder import find_model, read_settings, write_settings
from evcoref.models.joint.feeds import Window, split_windows
from evcoref.models.joint.inference import Thresholds
from evcoref.models.joint.model import OWN_TABLE, JointModel, load_wordpieces
from evcoref.models.joint.networks import Networks
from evcoref.models.joint.torch_backend import load_networks
from evcoref.models.joint.words import WordReader
from evcoref.models.wordpieces import SHARED_ENCODER, WordPieces, write_table
from evcoref.training.corpora import Corpora
from evcoref.training.joint.examples import Example, Labels, build_examples, collect_labels
from evcoref.training.joint.export import export_networks
from evcoref.training.joint.learner import Learner
from evcoref.training.joint.narrowing import narrow
from evcoref.training.joint.schedule import run_epochs
from evcoref.treebank import TreeDocument

_JUDGED_EPOCHS = 3
_NARROWING_WINDOWS = 130


@dataclass(frozen=True, kw_only=True)
class JointSettings:
    encoder: str = SHARED_ENCODER
    start_from: str = ""  # a trained model, in place of the encoder
    narrow: bool = False
    epochs: int = 14
    learning_rate: float = 2.5e-4


def train_joint(train: Corpora, dev: Corpora, output: Path, settings: JointSettings) -> None:
    """Work in progress lies beside `output`, and the same call resumes from it."""
    if not train.treebank:
        raise EvcorefError("joint also learns to parse: add a treebank (.conllu) to the corpora")
    torch.manual_seed(0)
    identity = hashlib.sha256(repr((settings, train)).encode(errors="replace")).hexdigest()[:8]
    work = output.with_name(f"{output.name}.training-{identity}")
    work.mkdir(parents=True, exist_ok=True)
    if settings.start_from:
        networks, wordpieces, labels = _load_trained(settings.start_from, work / "model")
    else:
        encoder, wordpieces = _load_encoder(settings.encoder, work / "model")
        labels = collect_labels(train.treebank)
        networks = Networks(encoder, len(labels.tags), len(labels.relations))
    examples = list(build_examples(train.corpora, train.treebank, labels, WordReader(wordpieces)))
    networks.to("cuda" if torch.cuda.is_available() else "cpu")
    if settings.narrow:
        narrow(networks, _sample_windows(examples), wordpieces)
    write_settings(
        work / "model",
        "joint",
        own_table=(work / "model" / OWN_TABLE).exists(),
        encoder=networks.words.encoder.config.to_diff_dict(),
        thresholds=asdict(Thresholds()),
        **asdict(labels),
    )
    learner = Learner(networks, wordpieces, settings.learning_rate)
    for epoch in run_epochs(learner, examples, settings.epochs, work / "checkpoint.pt"):
        if epoch > settings.epochs - _JUDGED_EPOCHS:
            folder = shutil.copytree(work / "model", work / f"epoch-{epoch:03}", dirs_exist_ok=True)
            export_networks(learner.average, wordpieces, folder)
    latest_first = sorted(work.glob("epoch-*"), reverse=True)
    best = max(latest_first, key=lambda folder: _merit(folder, dev.documents, dev.treebank))
    shutil.copytree(best, output, dirs_exist_ok=True)
    shutil.rmtree(work)


def _load_trained(name: str, folder: Path) -> tuple[Networks, WordPieces, Labels]:
    model = find_model(name)
    if model.kind != "joint":
        raise EvcorefError(f"{name} is no joint model: give --start-from one")
    stored = read_settings(model.path)
    if stored["own_table"]:
        shutil.copytree(model.path / OWN_TABLE, folder / OWN_TABLE, dirs_exist_ok=True)
    networks = load_networks(model.path, stored, attn_implementation="eager")
    labels = Labels(stored["tags"], stored["relations"])
    return networks, load_wordpieces(model.path, stored), labels


def _load_encoder(name: str, folder: Path) -> tuple[Any, WordPieces]:
    try:
        encoder = AutoModel.from_pretrained(name, attn_implementation="eager", dtype=torch.float32)
        if name == SHARED_ENCODER:
            return encoder, WordPieces()
        tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise EvcorefError(f"cannot load the encoder {name}: {cause}") from error
    write_table(
        folder / OWN_TABLE, tokenizer, encoder.get_input_embeddings().weight.numpy(force=True)
    )
    return encoder, WordPieces(folder / OWN_TABLE)


def _sample_windows(examples: Sequence[Example]) -> list[Window]:
    windows = [window for example in examples for window in split_windows(example.words)]
    chosen = np.random.default_rng(0).permutation(len(windows))[:_NARROWING_WINDOWS]
    return [windows[number] for number in chosen]


def _merit(
    folder: Path, documents: Sequence[GoldDocument], treebank: Sequence[TreeDocument]
) -> float:
    model = JointModel(folder)
    figures: dict[str, float] = {}
    if labelled := [gold for gold in documents if gold.mentions]:
        scores = score_decoder(analyse_corpus(model, labelled), greedy)
        figures |= {"mentions": scores.mentions.f1, "MUC": scores.muc.f1}
    if treebank:
        figures["LAS"] = score_parses(model, treebank)["LAS"]
    print(folder.name, *(f"{name} {figure:.1f}" for name, figure in figures.items()), flush=True)
    return sum(figures.values())
