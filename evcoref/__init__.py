"""Event detection and event coreference for news.

>>> import evcoref
>>> document = evcoref.load()("A bomb exploded in Lima. The blast hurt nobody.")
"""

from pathlib import Path
from typing import TYPE_CHECKING

from evcoref.document import Document, Event, Mention
from evcoref.errors import EvcorefError

if TYPE_CHECKING:
    from evcoref.resolver import Resolver

__version__ = "0.1.0"
__all__ = ["Document", "EvcorefError", "Event", "Mention", "load"]


def load(
    model: str | Path = "joint", *, device: str = "cpu", stanza: str | None = None
) -> "Resolver":
    """Load "joint", "paper" or a folder that `evcoref train` wrote. Ray is not involved."""
    # Imported here so that `evcoref --help` does not wait for numpy.
    from evcoref.decoding import load_decoder
    from evcoref.models import load_model
    from evcoref.models.folder import find_model
    from evcoref.resolver import Resolver

    folder = find_model(model)
    return Resolver(load_model(folder, device=device, stanza=stanza), load_decoder(folder.path))
