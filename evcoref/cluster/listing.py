"""Files with their sizes and stamps, from a disk or an object store."""

import glob
import os
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from pyarrow.fs import FileInfo

from evcoref.cluster.storage import Location, locate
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
        if is_listed(info.path[len(root.path) + 1 :], pattern):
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


def is_listed(relative_path: str, pattern: Sequence[str]) -> bool:
    return "/." not in f"/{relative_path}" and _matches(relative_path.split("/"), pattern)


def _matches(parts: Sequence[str], pattern: Sequence[str]) -> bool:
    """Whether a path, or a folder above it, fits a glob. Both come split into levels."""
    if not pattern or not parts:
        return not pattern
    if pattern[0] == "**":
        return any(_matches(parts[skip:], pattern[1:]) for skip in range(len(parts)))
    return fnmatchcase(parts[0], pattern[0]) and _matches(parts[1:], pattern[1:])


def _object(location: Location, info: FileInfo) -> Source:
    seconds = info.mtime_ns // 10**9  # S3's HEAD is no finer, though some listings are
    return Source(location.uri, info.size, f"{info.size}:{seconds}", location)


def _paths(root: Location, pattern: Sequence[str]) -> list[str]:
    """Links are followed, and each file gets the name that it would get as an INPUT itself."""
    expression = "/".join([glob.escape(root.path), *pattern])
    real_folder = cache(lambda folder: locate(folder).path)
    pending = glob.glob(expression, recursive=True)  # noqa: PTH207
    paths, walked = set(), set()
    while pending:
        path = Path(pending.pop())
        if not path.is_dir():
            is_link = path.is_symlink()
            paths.add(
                locate(str(path)).path
                if is_link
                else f"{real_folder(str(path.parent))}/{path.name}"
            )
        elif (folder := real_folder(str(path))) not in walked:
            walked.add(folder)
            pending += [f"{folder}/{name}" for name in _names(folder) if not name.startswith(".")]
    return sorted(paths)


def _names(folder: str) -> list[str]:
    try:
        return os.listdir(folder)  # noqa: PTH208
    except OSError as error:  # its files must not be taken for vanished
        raise EvcorefError(f"cannot list {folder}: {error.strerror}") from error
