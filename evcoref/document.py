"""What users get back: a document, its events and their mentions."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["ok", "empty", "not_english", "too_long", "unreadable", "failed"]


@dataclass(frozen=True, kw_only=True, slots=True)
class Mention:
    """A word that refers to an event: `document.text[start_char:end_char]`."""

    kind: Literal["trigger", "pronoun"]
    start_char: int
    end_char: int
    sentence: int
    text: str
    lemma: str
    type: str
    realis: str
    confidence: float
    antecedent_start_char: int | None = None


@dataclass(frozen=True, kw_only=True, slots=True)
class Event:
    """A chain: all the mentions of one occurrence, in text order."""

    mentions: tuple[Mention, ...]
    lemma: str
    type: str
    realis: str
    agent: str | None
    patient: str | None
    is_main: bool
    context: str


@dataclass(frozen=True, kw_only=True, slots=True)
class Document:
    """A text and its events, in the order of their first mentions."""

    text: str
    status: Status = "ok"
    error: str | None = None
    events: tuple[Event, ...] = ()
    n_words: int = 0
    solver: Literal["optimal", "limit"] | None = None

    @property
    def main_event(self) -> Event | None:
        return next((event for event in self.events if event.is_main), None)

    def _repr_html_(self) -> str:
        from evcoref.display import notebook_html

        return notebook_html(self)
