"""The files given to `evcoref train`, sorted into what is learnt from and what is chosen on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from evcoref.corpus import GoldDocument, read_corpus
from evcoref.errors import EvcorefError
from evcoref.treebank import TreeDocument, is_treebank, read_treebank


@dataclass(frozen=True)
class Corpora:
    corpora: Sequence[Sequence[GoldDocument]]
    treebank: Sequence[TreeDocument]

    @property
    def documents(self) -> list[GoldDocument]:
        return [document for corpus in self.corpora for document in corpus]

    def without_noncommercial(self) -> "Corpora":
        """A treebank names no licence, so its documents follow their namesakes in the corpora."""
        barred = {document.id for document in self.documents if document.is_noncommercial}
        return Corpora(
            [[gold for gold in corpus if not gold.is_noncommercial] for corpus in self.corpora],
            [document for document in self.treebank if document.id not in barred],
        )


def read_splits(
    paths: Sequence[Path], dev: Sequence[Path] = (), sources: Path | None = None
) -> tuple[Corpora, Corpora]:
    """Training and dev corpora. A file is dev if it is listed so, or has "dev" in its name."""
    for path in (*paths, *dev):
        if _is_named(path, "test"):
            raise EvcorefError(f"{path.name} is named as test data: leave it out, or rename it")
    dev = list(dict.fromkeys([*dev, *(path for path in paths if _is_named(path, "dev"))]))
    train = _read([path for path in dict.fromkeys(paths) if path not in dev], sources)
    if not any(document.mentions for document in train.documents):
        raise EvcorefError("no training corpus has event mentions: add one that is not named dev")
    return train, _read(dev, sources)


def _is_named(path: Path, split: str) -> bool:
    return split in re.split("[^a-z]", path.name.lower())


def _read(paths: Sequence[Path], sources: Path | None) -> Corpora:
    return Corpora(
        [read_corpus(path, sources) for path in paths if not is_treebank(path)],
        [document for path in paths if is_treebank(path) for document in read_treebank(path)],
    )
