"""A document as text for a terminal or a pipe."""

from collections.abc import Iterator

from evcoref.display.layout import Entry, entries, one_line, pieces, printable
from evcoref.document import Document

# The terminal's own colours, which its theme keeps readable.
_COLOURS = ("1;31", "1;34", "1;32", "1;35", "1;33", "1;36")
_UNDERLINE = "4"


def terminal_text(document: Document, *, colour: bool) -> str:
    """The text and its events. A chain's mentions carry its number, so colour is not needed."""
    listed = entries(document)
    text = "".join(
        _mention(printable(piece), entry, colour) if entry else printable(piece)
        for piece, entry in pieces(document.text, listed)
    )
    return "\n".join([text.rstrip(), "", *_listing(document, listed, colour)]).lstrip("\n")


def _mention(text: str, entry: Entry, colour: bool) -> str:
    if entry.is_prominent:
        return _painted(f"{text}[{entry.number}]", entry, colour)
    return _painted(text, entry, colour)


def _painted(text: str, entry: Entry, colour: bool) -> str:
    if not colour:
        return text
    style = _COLOURS[(entry.number - 1) % len(_COLOURS)] if entry.is_prominent else _UNDERLINE
    return f"\x1b[{style}m{text}\x1b[0m"


def _listing(document: Document, listed: list[Entry], colour: bool) -> Iterator[str]:
    if document.status != "ok":
        yield one_line(f"No events: the status is {document.status}. {document.error or ''}")
    elif not listed:
        yield "No events were found."
    for entry in listed:
        if entry.is_prominent:
            yield from _chain_lines(entry, colour)
    singles = [entry for entry in listed if not entry.is_prominent]
    if singles:
        yield "\nMentioned once:"
    for entry in singles:
        yield "    " + "; ".join([_summary(entry, colour), *_roles(entry)])


def _chain_lines(entry: Entry, colour: bool) -> Iterator[str]:
    label = _painted(f"[{entry.number}]", entry, colour)
    yield f"{label} {_summary(entry, colour)}{'  main event' if entry.event.is_main else ''}"
    yield "    mentions: " + one_line(", ".join(each.text for each in entry.event.mentions))
    for role in _roles(entry):
        yield f"    {role}"


def _summary(entry: Entry, colour: bool) -> str:
    event = entry.event
    return f"{_painted(one_line(event.lemma), entry, colour)} ({event.type}, {event.realis})"


def _roles(entry: Entry) -> list[str]:
    roles = {"agent": entry.event.agent, "patient": entry.event.patient}
    return [f"{role}: {one_line(phrase)}" for role, phrase in roles.items() if phrase]
