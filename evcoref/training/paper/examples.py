"""A labelled document beside its parse."""

from dataclasses import dataclass
from functools import cached_property

from evcoref.analysis import Parse
from evcoref.corpus import GoldDocument, GoldMention
from evcoref.models.paper.syntax import head_words


@dataclass(frozen=True)
class Example:
    gold: GoldDocument
    parse: Parse

    @cached_property
    def triggers(self) -> dict[int, GoldMention]:
        """The gold mentions by their head words, in text order."""
        heads = head_words(self.parse, [mention.span for mention in self.gold.mentions])
        found = {w: m for w, m in zip(heads, self.gold.mentions, strict=True) if w is not None}
        return dict(sorted(found.items()))
