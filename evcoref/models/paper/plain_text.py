"""A text as the tokenizer should see it, with the way back to the original's offsets."""

import re
import unicodedata
from dataclasses import dataclass, field

from evcoref.analysis import Span
from evcoref.models.blocks import blocks

_MARKS = ("Mn", "Me")
_INVISIBLE = ("Cf", "Cs")
# The tokenizer pads every block to the longest, so a very long one is ended where it best can be.
_CUTS = (
    (5_000, re.compile(r"[a-z]{4}[.!?] $")),
    (7_000, re.compile(" $")),
    (8_000, re.compile("")),
)


@dataclass
class PlainText:
    """Blocks between blank lines, single spaces, accents composed, invisible characters gone."""

    characters: list[str] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)  # in the original, one a character
    block_start: int = 0

    def __str__(self) -> str:
        return "".join(self.characters)

    def original(self, start: int, end: int) -> Span:
        return self.spans[start][0], self.spans[end - 1][1]

    def add(self, character: str, position: int) -> None:
        category = unicodedata.category(character)
        in_word = bool(self.characters) and not self.characters[-1].isspace()
        if character.isspace() or category == "Cc":
            if in_word:
                self._append(" ", position)
        elif category in _MARKS:
            if in_word:
                self.characters[-1] = unicodedata.normalize("NFC", self.characters[-1] + character)[
                    0
                ]
                self.spans[-1] = self.spans[-1][0], position + 1
        elif category not in _INVISIBLE:
            self._append(character, position)

    def end_block(self, position: int) -> None:
        self._append("\n", position)
        self._append("\n", position)
        self.block_start = len(self.characters)

    def is_due_a_cut(self) -> bool:
        length = len(self.characters) - self.block_start
        return length > _CUTS[0][0] and any(
            length > limit and ending.search("".join(self.characters[-6:]))
            for limit, ending in _CUTS
        )

    def _append(self, character: str, position: int) -> None:
        self.characters.append(character)
        self.spans.append((position, position + 1))


def plain_text(text: str) -> PlainText:
    plain = PlainText()
    for start, end in blocks(text):
        for position in range(start, end):
            plain.add(text[position], position)
            if plain.is_due_a_cut():
                plain.end_block(position)
        plain.end_block(end)
    return plain
