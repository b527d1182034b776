"""Which texts the models are given: not empty, not too long, and English."""

import re

import pycld2

from evcoref.document import Document

MAX_CHARACTERS = 500_000

# Statements issued in two languages are about half English, and that half is worth reading.
_LEAST_ENGLISH_SHARE = 0.25
_LEAST_BYTES_TO_TELL = 35
# In a short text a few foreign names would sway CLD2, so capitalised words do not count there.
_SHORT_TEXT = 300
_NAME = re.compile(r"\b[A-ZÀ-Þ][a-zß-ÿ]\w*")
_PIECES, _PIECE_CHARACTERS = 8, 500
_VISIBLE = re.compile(r"[^\s\x00-\x1f\x7f-\x9f\u200b-\u200f\u2060\ufeff]")
# CLD2 raises on control characters, surrogates and non-characters.
_UNDETECTABLE = re.compile(r"[^\t\n\r -~\xa0-\ud7ff\ue000-\ufdcf\ufdf0-\ufffd]+")


def screen(text: str) -> Document | None:
    """The refusal of a text, or None if it is fit to analyse."""
    if not isinstance(text, str):
        raise TypeError(
            f"a text must be a str, not {type(text).__name__}: "
            'decode bytes, and replace missing values with ""'
        )
    if len(text) > MAX_CHARACTERS:
        cause = f"{len(text):,} characters; the limit is {MAX_CHARACTERS:,}"
        return Document(text=text, status="too_long", error=cause)
    if not _VISIBLE.search(text):
        return Document(text=text, status="empty", error="no text")
    if language := _other_language(text):
        return Document(text=text, status="not_english", error=f"the text is in {language}")
    return None


def _other_language(text: str) -> str | None:
    sample = _UNDETECTABLE.sub(" ", _sample(text))
    if len(sample) < _SHORT_TEXT:
        sample = _NAME.sub("", sample)
    _, n_bytes, found = pycld2.detect(sample, isPlainText=True)
    percents = {name: percent for name, code, percent, _ in found if code != "un"}
    identified = sum(percents.values())
    if n_bytes * identified / 100 < _LEAST_BYTES_TO_TELL:
        return None
    if percents.get("ENGLISH", 0) >= _LEAST_ENGLISH_SHARE * identified:
        return None
    return max(percents, key=percents.__getitem__).replace("_", " ").title()


def _sample(text: str) -> str:
    """Evenly spaced pieces, so that a long text costs no more than a usual one."""
    step = len(text) // _PIECES
    if step <= _PIECE_CHARACTERS:
        return text
    return " ".join(text[i * step : i * step + _PIECE_CHARACTERS] for i in range(_PIECES))
