"""Hand-made analyses, so that tests of what follows a model do not depend on its weights.

A sentence is a bracketed dependency tree. Each bracket holds a relation, one word and the word's
dependents: `(nsubj:pass (det The) mayor) (aux:pass was) *arrested=arrest/VBN`. A word is
`form=lemma/TAG`; the lemma defaults to the form and the tag to a guess from the relation.
`*` marks a trigger, `*a:` puts it in chain a, and `@type` or `@type,realis` follows it.
"""

import re

import numpy as np

from evcoref.analysis import EVENT_TYPES, REALIS, Analysis, Clustering, PairScores, Parse, Triggers
from evcoref.events import build_document

WORD = re.compile(
    r"(?P<star>\*(?:(?P<chain>\w):)?)?(?P<form>.+?)(?:=(?P<lemma>[^/@]+))?(?:/(?P<tag>[A-Z$]+))?"
    r"(?:@(?P<type>\w+)(?:,(?P<realis>\w+))?)?"
)
TAG_OF_RELATION = {
    "det": "DT", "case": "IN", "mark": "IN", "aux": "MD", "aux:pass": "MD", "cop": "MD",
    "cc": "CC", "punct": "PUNCT", "amod": "JJ", "advmod": "RB", "nummod": "CD", "flat": "NNP",
}  # fmt: skip
UPOS = {"NNP": "PROPN", "NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "PR": "PRON", "W": "PRON",
        "CD": "NUM", "DT": "DET", "MD": "AUX"}  # fmt: skip


def analysis_of(*sentences, headline=None, pronouns=()):
    """The sentences get their full stops here; a headline gets none."""
    words = []
    trees = [headline] * bool(headline) + [f"{each} (punct .)" for each in sentences]
    for number, tree in enumerate(trees):
        words += _words(tree, number, len(words))
    text = ""
    for word in words:
        if text and word["form"] not in (".", ",", "'s", "-") and text[-1] != "-":
            opens_body = headline and word["sentence"] == 1 and "\n" not in text
            text += "\n\n" if opens_body else " "
        word["start"] = len(text)
        text += word["form"]
    marked = [(index, word) for index, word in enumerate(words) if word["star"]]
    numbers = {}
    chains = [numbers.setdefault(word["chain"] or index, len(numbers)) for index, word in marked]
    nothing = np.zeros(0, int)
    analysis = Analysis(
        parse=_parse(text, words),
        triggers=Triggers(
            words=np.array([index for index, _ in marked], int),
            types=np.array([EVENT_TYPES.index(word["type"] or "other") for _, word in marked], int),
            realis=np.array([REALIS.index(word["realis"] or "actual") for _, word in marked], int),
            confidence=np.full(len(marked), 0.9, np.float32),
        ),
        pairs=PairScores(first=nothing, second=nothing, logits=np.zeros(0)),
        sentence_vectors=np.zeros((len(trees), 1)),
        pronouns=pronouns,
    )
    return analysis, Clustering(chains=np.array(chains, int), optimal=True)


def document_of(*sentences, **options):
    return build_document(*analysis_of(*sentences, **options))


def _words(tree, sentence, offset):
    words, brackets = [], [{"relation": "root", "outer": None}]
    for token in re.findall(r"\(\S+|\)|[^\s()]+", tree):
        if token == ")":
            brackets.pop()
        elif token.startswith("("):
            brackets.append({"relation": token[1:], "outer": brackets[-1]})
        else:
            assert "index" not in brackets[-1], f"two words in one bracket: {tree}"
            brackets[-1]["index"] = offset + len(words)
            words.append(
                {**WORD.fullmatch(token).groupdict(), **brackets[-1], "sentence": sentence}
            )
    return words


def _parse(text, words):
    tags = [word["tag"] or TAG_OF_RELATION.get(word["relation"], "NN") for word in words]
    return Parse(
        text=text,
        starts=np.array([word["start"] for word in words], int),
        ends=np.array([word["start"] + len(word["form"]) for word in words], int),
        sentences=np.array([word["sentence"] for word in words], int),
        lemmas=[word["lemma"] or word["form"].lower() for word in words],
        upos=[next((UPOS[key] for key in UPOS if tag.startswith(key)), "X") for tag in tags],
        xpos=tags,
        heads=np.array([word["outer"]["index"] if word["outer"] else -1 for word in words], int),
        relations=[word["relation"] for word in words],
    )
