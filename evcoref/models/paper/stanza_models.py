"""Where Stanza's models come from: the package, Stanford's download, or the user's folder."""

import hashlib
import os
from pathlib import Path
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path

from evcoref.errors import EvcorefError
from evcoref.models.folder import SHIPPED

COMPACT = SHIPPED / "stanza"
OFFICIAL = "official"
PROCESSORS = ("tokenize", "mwt", "pos", "lemma", "depparse", "constituency")

_READ_VECTORS = ("pos", "depparse", "constituency")
_COMPLETE = "evcoref-complete"
_CONNECT_SECONDS = 20
# Batches of sentences of like length waste less of the parser's time on padding.
_WORDS_A_PARSER_BATCH = 600


def prepare_stanza(stanza: str | None) -> str | None:
    """Check a folder, or download Stanford's models, and return what to give the workers."""
    folder = _folder(stanza)
    return stanza if stanza in (None, OFFICIAL) else str(folder)


def stanza_fingerprint(stanza: str | None) -> str:
    """A hash of the models' names and bytes, wherever they lie."""
    folder = _folder(stanza)
    digest = hashlib.sha256()
    for file in sorted([*folder.glob("*.pt"), *folder.glob("en/*/*.pt")]):
        digest.update(file.relative_to(folder).as_posix().encode())
        with file.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()[:16]


def load_pipeline(stanza: str | None, device: str) -> Any:
    from stanza import Pipeline

    folder = _folder(stanza)
    try:
        return Pipeline(
            "en",
            dir=str(folder),
            processors=",".join(PROCESSORS),
            download_method=None,
            device=device,
            logging_level="ERROR",
            depparse_batch_size=_WORDS_A_PARSER_BATCH,
            **({} if _is_download(folder) else _model_paths(folder)),
        )
    except Exception as error:
        raise EvcorefError(
            f"cannot load the Stanza models in {folder} ({_cause(error)}): replace them"
        ) from error


def _folder(stanza: str | None) -> Path:
    if stanza is None:
        return COMPACT
    if stanza == OFFICIAL:
        return _download_once()
    folder = Path(stanza).expanduser().absolute()
    names = [f"{name}.pt" for name in (*PROCESSORS, "pretrain")]
    if _is_download(folder):
        missing = [f"en/{name}" for name in PROCESSORS if not any(folder.glob(f"en/{name}/*.pt"))]
    else:
        missing = [name for name in names if not (folder / name).is_file()]
    if missing:
        raise EvcorefError(
            f"no Stanza model {missing[0]} in {folder}: give --stanza official, or a folder, the "
            f"same on every node, that stanza.download filled or that holds {', '.join(names)}"
        )
    return folder


def _is_download(folder: Path) -> bool:
    return (folder / "en").is_dir() and (folder / "resources.json").is_file()


def _model_paths(folder: Path) -> dict[str, Any]:
    return {
        "package": None,
        "allow_unknown_language": True,
        "resources_filepath": str(COMPACT / "resources.json"),
        **{f"{name}_model_path": str(folder / f"{name}.pt") for name in PROCESSORS},
        **{f"{name}_pretrain_path": str(folder / "pretrain.pt") for name in _READ_VECTORS},
    }


def _download_once() -> Path:
    """Once for each disk: processes that start together wait for the first."""
    default = user_cache_path("evcoref") / "stanza-1.15"
    folder = Path(os.environ.get("STANZA_RESOURCES_DIR", default)).absolute()
    if (folder / _COMPLETE).exists():
        return folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "evcoref.lock"):
            if not (folder / _COMPLETE).exists():
                _download(folder)
                (folder / _COMPLETE).touch()
    except Exception as error:
        raise EvcorefError(
            f"cannot download Stanford's Stanza models into {folder} ({_cause(error)}): "
            "leave out --stanza to use the shipped ones, or give --stanza DIR"
        ) from error
    return folder


def _download(folder: Path) -> None:
    import requests
    import stanza
    from stanza.resources.common import DEFAULT_RESOURCES_URL

    # Stanza sets no time limit, so behind a silent firewall it would hang.
    requests.head(DEFAULT_RESOURCES_URL, timeout=_CONNECT_SECONDS)
    stanza.download("en", str(folder), processors=",".join(PROCESSORS), logging_level="WARNING")


def _cause(error: Exception) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())[:200]
