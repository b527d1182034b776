"""The word vectors and word counts that a `paper` model keeps."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from evcoref.analysis import Floats
from evcoref.errors import EvcorefError
from evcoref.models.paper.sentences import FREQUENCIES_FILE
from evcoref.models.paper.storage import write_arrays
from evcoref.models.paper.vectors import VECTORS_FILE, WORDS_FILE
from evcoref.models.wordpieces import WordPieces

DIMENSIONS = 300
MOST_WORDS = 400_000
FEWEST_OCCURRENCES = 3

_FORMAT = "a line should be a word and its numbers, with spaces between"


def write_projection(folder: Path) -> None:
    pieces = WordPieces()
    table = pieces.vectors(np.arange(pieces.tokenizer.get_vocab_size()))
    projection = principal_components(table, DIMENSIONS)
    write_arrays(folder / VECTORS_FILE, {"projection": projection, "centre": table.mean(axis=0)})


def principal_components(table: Floats, count: int) -> Floats:
    """As rows, the strongest first."""
    centred = table - table.mean(axis=0)
    return np.linalg.eigh(centred.T @ centred).eigenvectors.T[::-1][:count]


def write_glove(folder: Path, source: Path) -> None:
    """The first MOST_WORDS words in lower case; such files list the commonest first."""
    table: dict[str, Floats] = {}
    try:
        for word, vector in _read_glove(source):
            table.setdefault(word.lower(), vector)
            if len(table) == MOST_WORDS:
                break
    except (OSError, UnicodeDecodeError) as error:
        raise EvcorefError(f"cannot read {source} ({error}): give unpacked UTF-8 text") from error
    if not table:
        raise EvcorefError(f"no word vectors in {source}: {_FORMAT}")
    write_arrays(folder / VECTORS_FILE, {"table": np.array(list(table.values()))})
    (folder / WORDS_FILE).write_text(json.dumps(list(table)), encoding="utf-8")


def _read_glove(source: Path) -> Iterator[tuple[str, Floats]]:
    size = 0
    with source.open(encoding="utf-8-sig") as lines:
        for number, line in enumerate(map(str.rstrip, lines), start=1):
            # word2vec and fastText open with the table's shape.
            if not line or (number == 1 and re.fullmatch(r"\d+ \d+", line)):
                continue
            size = size or line.count(" ")
            word, *cells = line.rsplit(" ", size)  # a few of GloVe's words hold spaces
            try:
                vector = np.array(cells, dtype=np.float32).reshape(max(size, 1))
                yield word, np.asarray_chkfinite(vector)
            except ValueError as error:
                raise EvcorefError(f"{source}, line {number}: {_FORMAT}") from error


def write_frequencies(folder: Path, texts: Iterable[str]) -> None:
    counts: Counter[str] = Counter()
    for text in texts:
        counts.update(re.findall(r"[^\W_]+", text.lower()))
    common = {word: n for word, n in counts.most_common(MOST_WORDS) if n >= FEWEST_OCCURRENCES}
    content = json.dumps({"total": counts.total(), "counts": common}, separators=(",", ":"))
    (folder / FREQUENCIES_FILE).write_text(content + "\n", encoding="utf-8")
