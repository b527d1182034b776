"""A model on disk: a folder with `model.json`, `decoder.json` and weights."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from evcoref.errors import EvcorefError

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parent / "weights"
DEFAULT_MODEL = "joint"

Kind = Literal["joint", "paper"]


@dataclass(frozen=True)
class ModelFolder:
    path: Path
    kind: Kind

    def fingerprint(self) -> str:
        """A hash of every file's name and bytes. It loads no network."""
        digest = hashlib.sha256()
        for file in sorted(path for path in self.path.rglob("*") if path.is_file()):
            digest.update(file.relative_to(self.path).as_posix().encode())
            digest.update(file.read_bytes())
        return digest.hexdigest()[:16]


def find_model(name: str | Path = DEFAULT_MODEL) -> ModelFolder:
    path = SHIPPED / name if name in ("joint", "paper") else Path(name).expanduser().absolute()
    return ModelFolder(path, read_settings(path)["kind"])


def read_settings(path: Path) -> dict[str, Any]:
    file = path / "model.json"
    if not file.is_file():
        raise EvcorefError(
            f"no model at {path}: give joint, paper, or a folder that `evcoref train` wrote"
        )
    try:
        settings = json.loads(file.read_bytes())
        if settings["format_version"] > FORMAT_VERSION:
            raise EvcorefError(f"the model at {path} is from a newer release: upgrade evcoref")
    except (ValueError, KeyError, TypeError) as error:
        raise EvcorefError(f"{file} is damaged ({error}): restore it, or train again") from error
    return settings


def write_settings(path: Path, kind: Kind, **settings: Any) -> None:
    path.mkdir(parents=True, exist_ok=True)
    content = {"format_version": FORMAT_VERSION, "kind": kind, **settings}
    (path / "model.json").write_text(json.dumps(content, indent=1) + "\n", encoding="utf-8")
