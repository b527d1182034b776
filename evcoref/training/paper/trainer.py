"""From labelled documents to a `paper` model's folder."""

import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from evcoref.corpus import GoldDocument
from evcoref.errors import EvcorefError
from evcoref.models.folder import SHIPPED, write_settings
from evcoref.models.paper.networks import MENTIONS_FILE, PAIRS_FILE
from evcoref.models.paper.pronouns.svm import SVM_FILE
from evcoref.models.paper.sentences import FREQUENCIES_FILE
from evcoref.models.paper.storage import write_arrays
from evcoref.models.paper.vectors import WordVectors
from evcoref.training.paper.cache import CachedParser
from evcoref.training.paper.examples import Example
from evcoref.training.paper.lexicon import write_frequencies, write_glove, write_projection
from evcoref.training.paper.mentions import train_mentions
from evcoref.training.paper.pairs import train_pairs
from evcoref.training.paper.pronoun_cases import find_cases
from evcoref.training.paper.pronouns import train_pronouns

EPOCHS = 4

Log = Callable[[str], None]


def train_paper(
    train: Sequence[GoldDocument],
    output: Path,
    *,
    stanza: str | None = None,
    vectors: Path | None = None,
    frequencies: Iterable[str] | None = None,
    cache: Path | None = None,
    epochs: int | None = None,
    seed: int = 0,
    log: Log = print,
) -> None:
    """`vectors` is a file in GloVe's format, and `frequencies` are texts to count words in.

    `output` is not touched until all is trained.
    """
    if not any(len(document.mentions) > 1 for document in train):
        raise EvcorefError("no training document has two event mentions: add an event corpus")
    with TemporaryDirectory() as name, closing(CachedParser(cache, stanza)) as parser:
        folder = Path(name)
        _write_lexicon(folder, vectors, frequencies)
        examples = _parse(train, parser, log)
        torch.manual_seed(seed)
        _write_networks(folder, [e for e in examples if e.triggers], epochs or EPOCHS, log)
        _write_pronouns(folder, examples, parser, seed, log)
        output.mkdir(parents=True, exist_ok=True)
        for file in folder.iterdir():
            shutil.copyfile(file, output / file.name)


def _write_lexicon(folder: Path, vectors: Path | None, frequencies: Iterable[str] | None) -> None:
    if vectors is None:
        write_projection(folder)
    else:
        write_glove(folder, vectors)
    if frequencies is None:
        shutil.copyfile(SHIPPED / "paper" / FREQUENCIES_FILE, folder / FREQUENCIES_FILE)
    else:
        write_frequencies(folder, frequencies)


def _parse(documents: Sequence[GoldDocument], parser: CachedParser, log: Log) -> list[Example]:
    examples = []
    for done, document in enumerate(documents):
        if done % 200 == 0:
            log(f"parsing: {done} of {len(documents)} documents")
        examples.append(Example(document, parser.parse(document.text)))
    return examples


def _write_networks(folder: Path, examples: Sequence[Example], epochs: int, log: Log) -> None:
    vectors = WordVectors(folder)
    # Corpora without types draw the line around "event" elsewhere, so they teach only links.
    typed = [e for e in examples if any(mention.type for mention in e.gold.mentions)] or examples
    log(f"training the mention ensemble on {len(typed)} documents")
    indicators, weights = train_mentions(typed, vectors, epochs)
    _write_weights(folder / MENTIONS_FILE, weights)
    log(f"training the pair classifier on {len(examples)} documents")
    _write_weights(folder / PAIRS_FILE, train_pairs(examples, vectors, epochs))
    write_settings(folder, "paper", indicators=indicators)


def _write_weights(file: Path, weights: Mapping[str, torch.Tensor]) -> None:
    write_arrays(file, {name: tensor.numpy() for name, tensor in weights.items()})


def _write_pronouns(
    folder: Path, examples: Sequence[Example], parser: CachedParser, seed: int, log: Log
) -> None:
    labelled = [example for example in examples if example.gold.pronouns is not None]
    log(f"parsing constituents and training the pronoun SVM on {len(labelled)} documents")
    svm = train_pronouns(find_cases(labelled, parser), seed)
    if svm is None:
        log("too few event pronouns are labelled: the model gets the shipped SVM")
        shutil.copyfile(SHIPPED / "paper" / SVM_FILE, folder / SVM_FILE)
    else:
        svm.write(folder)
