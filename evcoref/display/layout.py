"""What the terminal and the pages share: the order of events, and the text cut at its mentions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from evcoref.document import Document, Event

# Control characters, the marks that reverse the direction of text, and lone surrogates.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BLANK_LINE = re.compile(r"\r?\n(?:[ \t]*\r?\n)+")


@dataclass(frozen=True)
class Entry:
    """An event with its place in the list, from 1."""

    number: int
    event: Event

    @property
    def is_prominent(self) -> bool:
        return self.event.is_main or len(self.event.mentions) > 1


Piece = tuple[str, Entry | None]


def entries(document: Document) -> list[Entry]:
    """The main event, the other chains from the longest down, then single mentions in order."""
    ranked = sorted(document.events, key=lambda event: (not event.is_main, -len(event.mentions)))
    return [Entry(number, event) for number, event in enumerate(ranked, 1)]


def pieces(text: str, listed: list[Entry]) -> Iterator[Piece]:
    """The whole text in order, each mention with its event's entry."""
    mentions = [(mention, entry) for entry in listed for mention in entry.event.mentions]
    done = 0
    for mention, entry in sorted(mentions, key=lambda both: both[0].start_char):
        if mention.start_char >= done:  # the words of a contraction may share one span
            yield text[done : mention.start_char], None
            yield text[mention.start_char : mention.end_char], entry
            done = mention.end_char
    yield text[done:], None


def paragraphs(text: str, listed: list[Entry]) -> list[list[Piece]]:
    """The pieces, grouped at blank lines."""
    found: list[list[Piece]] = [[]]
    for piece, entry in pieces(text, listed):
        first, *later = _BLANK_LINE.split(piece)
        found[-1].append((first, entry))
        found += [[(part, entry)] for part in later]
    return [each for each in found if any(part for part, _ in each)]


def printable(text: str) -> str:
    r"""The text with whatever a terminal would obey spelled out, as in `\x1b`."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], re.sub(r"\r\n?", "\n", text))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())
