"""Sentence vectors by smooth inverse frequency (Arora et al. 2017; Choubey & Huang, 4.2.1)."""

import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from evcoref.analysis import Floats, Parse
from evcoref.models.paper.syntax import plain_form, sentence_words
from evcoref.models.paper.vectors import WordVectors, unit_rows

FREQUENCIES_FILE = "frequencies.json"
SMOOTHING = 1e-5


def read_word_weights(folder: Path) -> dict[str, float]:
    stored = json.loads((folder / FREQUENCIES_FILE).read_bytes())
    total = stored["total"]
    return {word: SMOOTHING / (SMOOTHING + n / total) for word, n in stored["counts"].items()}


def sentence_vectors(parse: Parse, vectors: WordVectors, weights: Mapping[str, float]) -> Floats:
    """Weighted means of word vectors, less the document's first principal component."""
    means = np.zeros((parse.n_sentences, vectors.size))
    for sentence in range(parse.n_sentences):
        forms = (plain_form(parse, word).lower() for word in sentence_words(parse, sentence))
        words = [form for form in forms if form.isalnum()]
        weighted = np.array([weights.get(word, 1.0) for word in words]) @ vectors(words)
        means[sentence] = weighted / max(len(words), 1)
    first = np.linalg.svd(means, full_matrices=False).Vh[:1]
    # Of a lone sentence, or of identical ones, only rounding errors are left.
    return unit_rows(means - means @ first.T @ first, negligible=1e-9).astype(np.float32)
