"""Analyses built by hand or at random, with no model."""

import re

import numpy as np

from evcoref.analysis import Analysis, PairScores, Parse, Triggers
from evcoref.models.pairs import candidate_pairs


def make_analysis(text, logit=lambda i, j: -5.0, *, vectors=None, conjuncts=None, pronouns=()):
    """One line a sentence; words in capitals are triggers. `conjuncts` maps a word to its head."""
    words = list(re.finditer(r"\S+", text))
    conjuncts = conjuncts or {}
    parse = Parse(
        text=text,
        starts=np.array([word.start() for word in words], dtype=int),
        ends=np.array([word.end() for word in words], dtype=int),
        sentences=np.array([text.count("\n", 0, word.start()) for word in words], dtype=int),
        lemmas=[word[0].lower() for word in words],
        upos=["NOUN" if word[0].endswith("ION") else "VERB" for word in words],
        xpos=["VB"] * len(words),
        heads=np.array([conjuncts.get(index, -1) for index in range(len(words))], dtype=int),
        relations=["conj" if index in conjuncts else "dep" for index in range(len(words))],
    )
    chosen = np.array([index for index, word in enumerate(words) if word[0].isupper()], dtype=int)
    zeros = np.zeros(len(chosen), dtype=int)
    first, second = candidate_pairs([parse.lemmas[word] for word in chosen])
    logits = np.array([logit(i, j) for i, j in zip(first, second, strict=True)], dtype=float)
    return Analysis(
        parse=parse,
        triggers=Triggers(words=chosen, types=zeros, realis=zeros, confidence=zeros + 1.0),
        pairs=PairScores(first=first, second=second, logits=logits),
        sentence_vectors=np.zeros((parse.n_sentences, 2)) if vectors is None else vectors,
        pronouns=pronouns,
    )


def random_analysis(seed, mentions, *, mean=-1.0):
    rng = np.random.default_rng(seed)
    sentences = int(rng.integers(1, mentions + 3))
    places = np.sort(rng.integers(sentences, size=mentions))
    text = "\n".join("we" + " MET" * int((places == line).sum()) for line in range(sentences))
    words = np.arange(mentions) + places + 1
    coordinated = [i for i in range(1, mentions) if places[i] == places[i - 1]]
    conjuncts = {int(words[i]): int(words[i - 1]) for i in coordinated if rng.random() < 0.2}
    vectors = rng.normal(0.7, size=(sentences, 3))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return make_analysis(
        text, lambda i, j: rng.normal(mean, 2.5), vectors=vectors, conjuncts=conjuncts
    )
