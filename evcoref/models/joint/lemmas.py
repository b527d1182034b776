"""Lemmas, from a dictionary that is told each word's tag."""

from functools import lru_cache

import lemminflect

_INFLECTED = {"NNS": "NOUN", "JJR": "ADJ", "JJS": "ADJ"}
_INFLECTED |= dict.fromkeys(("VBD", "VBG", "VBN", "VBZ"), "VERB")
_UNINFLECTED = {
    ("n't", "RB"): "not", ("ca", "MD"): "can", ("wo", "MD"): "will", ("'ll", "MD"): "will",
    ("am", "VBP"): "be", ("are", "VBP"): "be", ("'m", "VBP"): "be", ("'re", "VBP"): "be",
    ("'ve", "VBP"): "have", ("an", "DT"): "a",
}  # fmt: skip
_LONGEST_WORD = 40


def stem(form: str) -> str:
    """What a word's forms share when its tag is not known yet: "shot" and "shooting" give shoot."""
    known = lemminflect.getAllLemmas(form)
    return (known.get("VERB") or known.get("NOUN") or [form])[0]


def lemma(form: str, xpos: str) -> str:
    return _lemma(form, xpos) if len(form) <= _LONGEST_WORD else form.lower()


@lru_cache(maxsize=200_000)
def _lemma(form: str, xpos: str) -> str:
    form = form.lower().replace("’", "'")
    if xpos in _INFLECTED and (form[-1].isalpha() and form.isascii()):
        # Guessing at an unknown adjective would cut a mistagged "arrest" to "arre".
        found = lemminflect.getLemma(form, _INFLECTED[xpos], lemmatize_oov=xpos[0] != "J")
        return (*found, form)[0] or form
    return _UNINFLECTED.get((form, xpos), form)
