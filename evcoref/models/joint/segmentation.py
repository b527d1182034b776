"""Words, cut as the English Universal Dependencies treebanks cut them, and sentences."""

import re

import numpy as np
from sentencex import get_sentence_boundaries

from evcoref.analysis import Ints
from evcoref.models.blocks import blocks

_LETTER = r"[\w\u0300-\u036f\u00ad]"
_CLITIC = r"['’](?i:s|re|ve|ll|d|m)\b"
_NOT = r"(?i:n['’]t)\b"
_ABBREVIATIONS = (
    "Mrs|Mr|Ms|Dr|Prof|St|Mt|Ft|Jr|Sr|Gen|Col|Lt|Sgt|Capt|Maj|Adm|Gov|Sens|Sen|Reps|Rep|Rev|Inc"
    "|Corp|Co|Ltd|Jan|Feb|Aug|Sept|Sep|Oct|Nov|Dec|vs|v|etc"
)
_PREFIXES = "anti|co|counter|de|e|ex|inter|mid|multi|non|post|pre|pro|re|semi|sub|un|vice"
_WORD = re.compile(
    "|".join([
        r"[A-Za-z]+(?=[ ,])",  # most words: spares them the rest
        r"https?://\S*[\w/]",
        r"\w[\w.+-]{0,63}@\w[\w.-]*\w",
        r"(?:[A-Za-z]\.){2,}",
        rf"(?:{_ABBREVIATIONS})\.(?= )|[A-Z]\.(?= [A-Z])",
        r"\d+(?:[.,:/]\d+)+",
        rf"[A-Za-z]+(?={_NOT})|{_NOT}|(?<=[\w.]){_CLITIC}",
        rf"(?i:(?:{_PREFIXES})-)?{_LETTER}+(?:(?!{_CLITIC})['’&]{_LETTER}+)*",
        r"([^\s\w])\1*",
    ])
)  # fmt: skip

# The splitter would keep a quotation of many sentences whole, so it is not shown the marks.
_QUOTE = re.compile(r"""["“”‘`]|(?<!\w)['’]|['’](?!\w)""")
_GOES_ON = re.compile(
    r"[ap]\.m\.\s+(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|[A-Z]{2,4}\b|Eastern|Pacific)"
    r"|\b(?:Sens?|Reps?|Gov|Lt|Sgt|Maj|Gen|Col|Capt|Adm|Rev|Dr|St|v|vs)\.\s+\w"
)


def find_words(text: str) -> tuple[Ints, Ints]:
    spans = np.array([word.span() for word in _WORD.finditer(text)], dtype=np.int64).reshape(-1, 2)
    return spans[:, 0], spans[:, 1]


def find_sentence_starts(text: str) -> list[int]:
    """Character offsets, in order."""
    unquoted = _QUOTE.sub(" ", text).replace("\n", " ").replace("\r", " ")
    starts = []
    for opening, close in blocks(text):
        starts.append(opening)
        block = unquoted[opening:close]
        for sentence in get_sentence_boundaries("en", block)[1:]:
            start = opening + sentence["end_index"] - len(sentence["text"].lstrip())
            if start < close and not _interrupts(text, start):
                starts.extend(_with_opening_marks(text, start))
    return starts


def _interrupts(text: str, start: int) -> bool:
    nearby = _GOES_ON.finditer(text, max(0, start - 8), start + 10)
    return text[start].islower() or any(match.start() < start < match.end() for match in nearby)


def _with_opening_marks(text: str, start: int) -> list[int]:
    """Step back over opening quotes. A stop with no space after it ends no sentence."""
    for offset in range(start, max(0, start - 4), -1):
        if text[offset - 1].isspace():
            return [offset]
    return []
