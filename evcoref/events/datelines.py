"""Parsers seldom see datelines, and take the place in "LIMA - Police said" for the subject."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from evcoref.analysis import Parse
from evcoref.events.lexicon import TIMES

# "LIMA (Agency) - " or "Walnut Creek, Calif. -- " at the start of a line.
_DATELINE = re.compile(
    r"^[A-Z][^\s–—]{0,20}(?: [A-Z(\d][^\s–—]{0,20}){0,6}(?: ?[–—]| -+ |--)", re.MULTILINE
)
_DASH = re.compile(r"—| [–-] |--")
_DATELINE_WITHIN = 1500  # characters from the start of the text


def mend_datelines(parse: Parse, starts: list[int], heads: list[int], relations: list[str]) -> None:
    """Hand a dateline's place to the names that hang on it, changing `heads` and `relations`."""
    for dateline in _datelines(parse.text, starts):
        place = next((word for word in dateline if heads[word] >= dateline.stop), None)
        # A second dash before the verb closes an aside: "Lee - a nurse - won".
        if place is None or _DASH.search(parse.text, starts[dateline.stop], starts[heads[place]]):
            continue
        names = [
            word
            for word in range(dateline.stop, heads[place])
            if heads[word] in dateline
            and parse.upos[word] in ("PROPN", "NOUN")
            and parse.lemmas[word] not in TIMES
        ]
        if names:
            heads[names[0]], relations[names[0]] = heads[place], "nsubj"
        heads[place], relations[place] = -1, "root"
        for word in names[1:]:
            heads[word], relations[word] = names[0], "conj"


def _datelines(text: str, starts: list[int]) -> Iterator[range]:
    for match in _DATELINE.finditer(text, 0, _DATELINE_WITHIN):
        yield range(bisect_left(starts, match.start()), bisect_left(starts, match.end()))
