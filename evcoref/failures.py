"""For work that runs unattended: a document that raises is `failed`, and the others go on."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from evcoref.document import Document
from evcoref.errors import EvcorefError

if TYPE_CHECKING:
    from evcoref.resolver import Resolver

TRIAL_TEXT = "A storm hit the coast. It closed the port."
_LONGEST_CAUSE = 500


def resolve_each(resolver: "Resolver", texts: Sequence[str], batch_size: int) -> list[Document]:
    """If the lot fails, each text goes again by itself, which finds the culprit."""
    try:
        return list(resolver.pipe(texts, batch_size=batch_size))
    except Exception as error:
        if len(texts) == 1:
            return [failed(texts[0], cause(error))]
    return [document for text in texts for document in resolve_each(resolver, [text], 1)]


def failed(text: str, error: str) -> Document:
    return Document(text=text, status="failed", error=error)


def cause(error: BaseException) -> str:
    """One line that can be stored."""
    kind = "" if isinstance(error, EvcorefError) else f"{type(error).__name__}: "
    return " ".join(f"{kind}{error}".split())[:_LONGEST_CAUSE].encode(errors="replace").decode()
