"""Files with their sizes and stamps, from a disk or an object store."""

import glob
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NoReturn

from pyarrow.fs import FileInfo

from evcoref.cluster.storage import Location
from evcoref.errors import EvcorefError


@dataclass(frozen=True, slots=True)
class Source:
    """An input file. One that only the output remembers has no location."""

    uri: str
    size: int
    stamp: str = ""  # changes whenever the content may have; empty if nothing vouches for it
    location: Location | None = None


def list_files(root: Location, pattern: Sequence[str]) -> list[Source]:
    """The visible files that fit the pattern or lie in a folder that does, sorted."""
    if root.is_local:
        return [describe_file(Location(root.filesystem, path)) for path in _paths(root, pattern)]
    found = []
    for info in sorted(root.files(recursive=True), key=lambda info: info.path):
        parts = info.path[len(root.path) + 1 :].split("/")
        if matches(parts, pattern) and not any(part.startswith(".") for part in parts):
            found.append(_object(Location(root.filesystem, info.path, root.scheme), info))
    return found


def describe_file(location: Location) -> Source:
    if not location.is_local:
        return _object(location, location.info())
    try:
        location.path.encode()
        status = os.stat(location.path)  # noqa: PTH116 (pathlib doubles a long listing's time)
    except UnicodeError:
        raise EvcorefError(f"the name {location.path!a} is not UTF-8: rename the file") from None
    except OSError:  # a broken link: reading it will say so
        return Source(location.uri, 0, "", location)
    # Tools that copy files set the modification time back; none can set the change time.
    stamp = f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"
    return Source(location.uri, status.st_size, stamp, location)


def matches(parts: Sequence[str], pattern: Sequence[str]) -> bool:
    """Whether a path, or a folder above it, fits a glob. Both come split into levels."""
    if not pattern or not parts:
        return not pattern
    if pattern[0] == "**":
        return any(matches(parts[skip:], pattern[1:]) for skip in range(len(parts)))
    return fnmatchcase(parts[0], pattern[0]) and matches(parts[1:], pattern[1:])


def _object(location: Location, info: FileInfo) -> Source:
    seconds = info.mtime_ns // 10**9  # S3's HEAD is no finer, though some listings are
    return Source(location.uri, info.size, f"{info.size}:{seconds}", location)


def _paths(root: Location, pattern: Sequence[str]) -> list[str]:
    paths: set[str] = set()
    walked: set[Path] = set()
    for match in sorted(glob.glob("/".join([glob.escape(root.path), *pattern]), recursive=True)):  # noqa: PTH207
        paths.update(_walk(match.rstrip("/"), walked) if Path(match).is_dir() else [match])
    return sorted(paths)


def _walk(top: str, walked: set[Path]) -> Iterator[str]:
    """Linked folders come last, so that a folder is known by its own name where possible."""
    tops = [top]
    for each in tops:
        for folder, folders, names in os.walk(each, onerror=_refuse):
            if (real := Path(folder).resolve()) in walked:
                folders.clear()
                continue
            walked.add(real)
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            tops += [f"{folder}/{name}" for name in folders if Path(folder, name).is_symlink()]
            yield from (f"{folder}/{name}" for name in names if not name.startswith("."))


def _refuse(error: OSError) -> NoReturn:
    """The files of a folder that cannot be listed must not be taken for vanished."""
    raise EvcorefError(f"cannot list {error.filename}: {error.strerror}")
