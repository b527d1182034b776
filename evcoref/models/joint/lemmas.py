"""Lemmas: a dictionary's, told by the tag when to apply, and corrected by the treebanks."""

from collections.abc import Mapping
from functools import lru_cache

import simplemma

_INFLECTED = frozenset({"NNS", "VBD", "VBG", "VBN", "VBP", "VBZ", "JJR", "JJS"})


@lru_cache(maxsize=200_000)
def dictionary_form(form: str) -> str:
    return simplemma.lemmatize(form, lang="en").lower() if form.isalpha() else form


def regular_lemma(form: str, xpos: str) -> str:
    return dictionary_form(form) if xpos in _INFLECTED else form


def lemma(form: str, xpos: str, exceptions: Mapping[str, str]) -> str:
    """`exceptions` maps "left VBD" to "leave"."""
    form = form.lower()
    return exceptions.get(f"{form} {xpos}") or regular_lemma(form, xpos)
