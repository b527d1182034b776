"""Whatever a parser returns, even cycles, a valid document comes out."""

import random
from dataclasses import replace

import numpy as np
import pytest

from evcoref.analysis import PronounLink
from evcoref.events import build_document
from tests.events.brackets import analysis_of

WORDS = [
    "arrest", "die", "who", "by", "of", "to", "plan", "make", "face", "it", "Lee", "and", "least",
    "under", "call", "Monday",
]  # fmt: skip
TAGS = ["NN", "NNP", "VB", "VBD", "VBN", "VBG", "JJ", "PRP", "WP", "CD"]
RELATIONS = [
    "nsubj", "nsubj:pass", "obj", "iobj", "obl", "nmod", "nmod:poss", "case", "mark", "conj", "acl",
    "acl:relcl", "advcl", "xcomp", "ccomp", "amod", "compound", "flat", "appos", "aux", "aux:pass",
    "cop", "det", "parataxis", "root",
]  # fmt: skip


def random_analysis(rng):
    words = [
        f"{rng.choice(['', '', '*', '*a:', '*b:'])}{rng.choice(WORDS)}/{rng.choice(TAGS)}"
        for _ in range(rng.randint(1, 12))
    ]
    analysis, clustering = analysis_of("*start " + " ".join(f"(dep {word})" for word in words))
    size = len(analysis.parse.starts)
    heads = np.array([rng.randrange(-1, size) for _ in range(size)])
    relations = ["root" if head < 0 else rng.choice(RELATIONS) for head in heads]
    parse = replace(analysis.parse, heads=heads, relations=relations)
    link = PronounLink(word=rng.randrange(1, size), antecedent=0, confidence=0.5)
    return replace(analysis, parse=parse, pronouns=[link]), clustering


@pytest.mark.parametrize("seed", range(4))
def test_any_parse_gives_a_valid_document(seed):
    rng = random.Random(seed)
    for _ in range(400):
        analysis, clustering = random_analysis(rng)
        document = build_document(analysis, clustering)
        mentions = [mention for event in document.events for mention in event.mentions]
        assert sum(each.kind == "trigger" for each in mentions) == len(clustering.chains)
        assert len({each.start_char for each in mentions}) == len(mentions)
        assert all(document.text[each.start_char : each.end_char] == each.text for each in mentions)
        assert sum(event.is_main for event in document.events) == 1
        for event in document.events:
            starts = [mention.start_char for mention in event.mentions]
            assert starts == sorted(starts)
            assert all(each in document.text for each in (event.agent or "", event.patient or ""))


def test_the_solvers_verdict_is_kept():
    analysis, clustering = analysis_of("(nsubj Lee/NNP) *left/VBD")
    assert build_document(analysis, clustering).solver == "optimal"
    assert build_document(analysis, replace(clustering, optimal=False)).solver == "limit"
