"""What decides a run's results, and the fingerprints that stand for it in the output."""

from dataclasses import asdict, dataclass
from pathlib import Path

from evcoref import __version__
from evcoref.cluster.hashing import digest
from evcoref.cluster.storage import portable
from evcoref.errors import EvcorefError
from evcoref.models.folder import SHIPPED, find_model
from evcoref.readers import READER_VERSION, Fields
from evcoref.tables import FORMAT_VERSION


@dataclass(frozen=True, kw_only=True)
class Settings:
    model: str  # as each node finds it
    stanza: str | None
    fields: Fields
    model_id: str  # the `model` column: a text's result is a function of this alone

    @property
    def fingerprint(self) -> str:
        return digest(self.model_id, READER_VERSION, asdict(self.fields))


def make_settings(model: str, stanza: str | None, fields: Fields) -> Settings:
    """Check and fingerprint the model's files, loading none of them."""
    folder = find_model(model)
    parts = [__version__, FORMAT_VERSION, folder.fingerprint()]
    if folder.kind == "paper":
        from evcoref.models.paper.stanza_models import prepare_stanza, stanza_fingerprint

        stanza = prepare_stanza(stanza)
        parts.append(stanza_fingerprint(stanza))
    elif stanza:
        raise EvcorefError("--stanza is for the paper model alone: add --model paper")
    return Settings(
        model=folder.path.name if folder.path.parent == SHIPPED else portable(folder.path),
        stanza=stanza if stanza in (None, "official") else portable(Path(str(stanza))),
        fields=fields,
        model_id=f"{folder.kind}-{digest(*parts)}",
    )
