"""The stretches of a text that no sentence crosses: headlines, paragraphs, list items."""

import re
from collections.abc import Iterator
from itertools import pairwise

from evcoref.analysis import Span

_BREAK = r"\r\n\v\f\x85\u2028\u2029"
_LINE = re.compile(rf"\S(?:[^{_BREAK}]*\S)?")
_ONE_BREAK = re.compile(rf"[^{_BREAK}]*(?:\r\n|[\r\n])[^{_BREAK}]*")
_UNFINISHED = re.compile(r"(?:[,;-]|\b(?:an?|the|of|to|in|on|at|by|for|from|with|and|or|that))$")
_WIDEST_WRAP = 132


def blocks(text: str) -> list[Span]:
    """A blank line always ends a block; a single line break does unless it is a hard wrap."""
    found = []
    for lines in _paragraphs(text):
        width = max(end - start for start, end in lines)
        opening = lines[0][0]
        for (start, end), following in pairwise(lines):
            if not _is_wrap(text[start:end], text[slice(*following)], width):
                found.append((opening, end))
                opening = following[0]
        found.append((opening, lines[-1][1]))
    return found


def _paragraphs(text: str) -> Iterator[list[Span]]:
    lines: list[Span] = []
    for line in _LINE.finditer(text):
        if lines and not _ONE_BREAK.fullmatch(text, lines[-1][1], line.start()):
            yield lines
            lines = []
        lines.append(line.span())
    if lines:
        yield lines


def _is_wrap(line: str, following: str, width: int) -> bool:
    """Whether the sentence plainly goes on, or the next word would not have fitted the line."""
    if following[0].islower() or _UNFINISHED.search(line[-8:]):
        return True
    next_word = following.split(maxsplit=1)[0]
    return width <= _WIDEST_WRAP and len(line) + 1 + len(next_word) > width
