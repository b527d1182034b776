"""Stanza's training files, from UD English EWT, GUM less its NonCommercial texts, and MASC."""

import csv
import gzip
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab
from stanza.models.common.vocab import VOCAB_PREFIX

from evcoref.errors import EvcorefError
from evcoref.models.wordpieces import WordPieces
from evcoref.training.paper.lexicon import principal_components

DIMENSIONS = 64
MOST_BRACKETS = 170

_FUNCTION_TAG = re.compile(r"\(([A-Z]+)[-=][-=A-Z0-9]+ ")
_UNLABELLED_OR_EMPTY = re.compile(r"\(\s*\(|\(\S*\)")


def write_training_files(treebanks: Path, work: Path) -> None:
    for split in ("train", "dev"):
        sentences, trees = _gum(treebanks, split)
        if split == "train":
            sentences += _sentences(treebanks / "ewt-train.conllu")
            trees += _read(treebanks / "masc.ptb").splitlines()
        trees = [_FUNCTION_TAG.sub(r"(\1 ", tree) for tree in trees]
        files = {
            "conllu": "".join(map(_slim, sentences)),
            "txt": _running_text(sentences),
            "ptb": "".join(f"{tree}\n" for tree in trees if _is_usable(tree)),
        }
        for suffix, content in files.items():
            (work / f"{split}.{suffix}").write_text(content, encoding="utf-8")


def write_word_vectors(work: Path) -> None:
    """The whole words of the shared word-piece table, projected."""
    pieces = WordPieces()
    numbers = pieces.tokenizer.get_vocab()
    whole = (word for word in numbers if word.isascii() and not word.startswith(("##", "[u")))
    words = sorted(whole, key=lambda word: numbers[word])
    table = pieces.vectors(np.array([numbers[word] for word in words]))
    vectors = (table - table.mean(axis=0)) @ principal_components(table, DIMENSIONS).T
    rows = torch.as_tensor(vectors / vectors.std() / 2).half().float()
    rows = torch.cat([torch.zeros(len(VOCAB_PREFIX), DIMENSIONS), rows])
    Pretrain(vocab=PretrainedWordVocab(words, lower=True), emb=rows).save(str(work / "pretrain.pt"))


def _read(file: Path) -> str:
    packed = file.with_name(f"{file.name}.gz")
    if not file.exists() and not packed.exists():
        raise EvcorefError(f"no {file.name} or {packed.name} in {file.parent}: add it")
    return (file.read_bytes() if file.exists() else gzip.decompress(packed.read_bytes())).decode()


def _sentences(file: Path) -> list[str]:
    return [sentence for sentence in _read(file).split("\n\n") if sentence.strip()]


def _comment(sentence: str, name: str) -> str:
    return re.findall(rf"^# {name} = (.*)", sentence, re.MULTILINE)[0]


def _gum(treebanks: Path, split: str) -> tuple[list[str], list[str]]:
    rows = csv.DictReader(_read(treebanks / "gum-documents.tsv").splitlines(), delimiter="\t")
    free = {row["id"] for row in rows if "NC" not in row["licence"]}
    sentences = _sentences(treebanks / f"gum-{split}.conllu")
    trees = _read(treebanks / f"gum-{split}.ptb").splitlines()
    kept = [
        (sentence, tree)
        for sentence, tree in zip(sentences, trees, strict=True)
        if _comment(sentence, "sent_id").rpartition("-")[0] in free
    ]
    return [sentence for sentence, _ in kept], [tree for _, tree in kept]


def _slim(sentence: str) -> str:
    """Without empty nodes, enhanced dependencies and notes."""
    lines = [f"# {name} = {_comment(sentence, name)}" for name in ("sent_id", "text")]
    for cells in (line.split("\t") for line in sentence.split("\n")):
        if len(cells) == 10 and "." not in cells[0]:
            space = "SpaceAfter=No" if "SpaceAfter=No" in cells[9] else "_"
            lines.append("\t".join([*cells[:8], "_", space]))
    return "\n".join(lines) + "\n\n"


def _running_text(sentences: Sequence[str]) -> str:
    parts = [
        ("\n\n" if "# newpar" in sentence or "# newdoc" in sentence else " ")
        + _comment(sentence, "text")
        for sentence in sentences
    ]
    return "".join(parts).lstrip() + "\n\n"


def _is_usable(tree: str) -> bool:
    return tree.count(")") < MOST_BRACKETS and not _UNLABELLED_OR_EMPTY.search(tree)
