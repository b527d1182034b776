"""Writes a page where the user asked for it."""

from pathlib import Path

from evcoref.errors import EvcorefError

_SUFFIXES = (".html", ".htm")


def page_path(name: str) -> Path:
    """Checked before any work. The suffix keeps a slip of the hand from overwriting an archive."""
    path = Path(name).expanduser()
    if "://" in name or path.suffix.lower() not in _SUFFIXES:
        raise EvcorefError(f"cannot write a page to {name}: give a local path that ends in .html")
    return path


def save_page(path: Path, html: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(html, encoding="utf-8")
    except OSError as error:
        raise EvcorefError(f"cannot write {path}: {error.strerror}; give another --html") from error
