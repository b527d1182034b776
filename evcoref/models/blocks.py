"""The stretches of a text that no sentence crosses: headlines, paragraphs, list items."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low

from evcoref.analysis import Span

_BREAK = r"\r\n\v\f\x85\u2028\u2029"
_LINE = re.compile(rf"\S(?:[^{_BREAK}]*\S)?")
_ONE_BREAK = re.compile(rf"[^{_BREAK}]*+(?:\r\n|[\r\n])[^{_BREAK}]*+")
_TAIL = 12  # characters of a line's end that are looked at
_UNFINISHED = re.compile(
    r"(?:[,;(&]|\w-|\b(?:an?|the|of|to|at|for|from|with|and|or|that|its|their|his)"
    r"|\b(?:Mrs?|Ms|Dr|St|Sen|Rep|Gov|Gen|Lt|Col|Sgt|Prof|Rev)\.)$"
)
# Less sure, since a headline can be "Police move in".
_LIKELY_UNFINISHED = re.compile(r"\b(?:in|on|by|as|into|against|about|said|former|The|[A-Z]\.)$")
_FINISHED = re.compile(r"[.!?][\"'”’)]*$")
_LOWER_CASE = re.compile(r"(?![a-z]+[A-Z]|https?:|www\.)[^\W\d]|[,;.)]")  # but not "eBay"
_BULLET = re.compile(r"[•·▪◦●*]\s")
_OPENERS = (
    "The|An?|On|In|At|As|After|According|Following|During|With|For|By|It|He|She|They|We|This|These"
    "|There|Some|Several|Many|Former|More|Over|About|Today|Yesterday|Earlier|Last|Police|Officials"
    "|Authorities|Scientists|Researchers|One|Two|Three|Four|Five|Six|Dozens|Hundreds|Thousands"
)
_OPENING = re.compile(
    rf"[\"“]?(?:{_OPENERS}),? |[A-Z][a-z]+day, [A-Z]"
    r"|[A-Z]{4}[\w ,.]{0,30}(?:\(\w+\)| [-–—]|[–—])"  # a dateline
)
_WRAP_WIDTHS = range(40, 133)
_FEW_LINES = 6  # in more, a wrap would have come before a lower-case word somewhere
_CONTENT_WORD = re.compile(r"\w{5,}")
_RAGGED = 0.7  # people break lines early: this share of the width counts as a full line


def blocks(text: str) -> list[Span]:
    """A blank line always ends a block; a single line break does unless it is a hard wrap."""
    found: list[Span] = []
    for spans in _paragraphs(text):
        opening = spans[0][0]
        if len(spans) > 1:
            wraps = _wraps([text[start:end] for start, end in spans], opens_text=not found)
            for ((_, end), (start, _)), is_wrap in zip(pairwise(spans), wraps, strict=True):
                if not is_wrap:
                    found.append((opening, end))
                    opening = start
        found.append((opening, spans[-1][1]))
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


def _wraps(lines: list[str], *, opens_text: bool) -> list[bool]:
    """For each break between a paragraph's lines, whether the text runs on across it."""
    plain = [_plainly_goes_on(*pair) for pair in pairwise(lines)]
    width = _wrap_width(lines, plain)
    wraps = [
        goes_on or _is_wrap(line, following, width)
        for (line, following), goes_on in zip(pairwise(lines), plain, strict=True)
    ]
    if opens_text and not plain[0]:
        wraps[0] = wraps[0] and not _is_headline(lines, width)
    return wraps


def _plainly_goes_on(line: str, following: str) -> bool:
    if _LOWER_CASE.match(following) and not following[0].isupper():
        return True
    return bool(_UNFINISHED.search(line[-_TAIL:])) and not _BULLET.match(following)


def _wrap_width(lines: list[str], plain: list[bool]) -> int | None:
    """The usual length of a full line, or None if the lines are paragraphs or a list's items."""
    full = [len(line) for line, goes_on in zip(lines, plain, strict=False) if goes_on]
    if full:
        width = median_low(full)
        is_wrapped = 5 * len(full) >= len(lines) - 1
    else:
        width = max(map(len, lines))
        is_wrapped = len(lines) <= _FEW_LINES and bool(_FINISHED.search(lines[-1][-_TAIL:]))
        is_wrapped &= width in _WRAP_WIDTHS
    return width if is_wrapped and width <= _WRAP_WIDTHS[-1] else None


def _is_wrap(line: str, following: str, width: int | None) -> bool:
    if _BULLET.match(following):
        return False
    tail = line[-_TAIL:]
    if _OPENING.match(following) and not _FINISHED.search(tail) and len(line) < (width or 0) * 0.9:
        return False  # a subheading
    if _LIKELY_UNFINISHED.search(tail) and not _OPENING.match(following):
        return True
    return width is not None and _with_next_word(line, following) > _RAGGED * width


def _is_headline(lines: list[str], width: int | None) -> bool:
    """Of a first line that could be a wrapped one."""
    line, following = lines[:2]
    if _OPENING.match(following) or len(following) > _WRAP_WIDTHS[-1]:
        return True
    if _FINISHED.search(line[-_TAIL:]) or line.count(", ") > 1:
        return False
    if _OPENING.match(line) or _LIKELY_UNFINISHED.search(line[-_TAIL:]):
        return False
    is_title_case = not any(word[0].islower() and len(word) > 3 for word in line.split())
    if (is_title_case and "," not in line) or _is_restated(line, " ".join(lines[1:4])):
        return True
    # A wrap comes only where the next word would not have fitted, and leaves no longer line.
    longest = max(map(len, lines[1:]))
    return _with_next_word(line, following) <= longest or len(line) > max(longest, width or 0) + 8


def _is_restated(headline: str, lead: str) -> bool:
    words, repeated = (set(_CONTENT_WORD.findall(text.lower())) for text in (headline, lead))
    return len(words & repeated) >= 2


def _with_next_word(line: str, following: str) -> int:
    return len(line) + 1 + len(following.split(maxsplit=1)[0])
