"""The files that each INPUT names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from evcoref.cluster.listing import Source, describe_file, is_listed, list_files
from evcoref.cluster.output import is_written_by_a_run
from evcoref.cluster.storage import Location, locate
from evcoref.errors import EvcorefError
from evcoref.readers import is_archive

_WILDCARD = re.compile(r"[*?\[]")


@dataclass(frozen=True)
class Input:
    root: Location | None  # the folder that was searched, unless INPUT is a file
    pattern: Sequence[str]  # a glob's levels below the root
    files: list[Source]
    skipped: list[str]  # of no known format

    def would_list(self, uri: str) -> bool:
        """If the file existed. One that had to be named outright is never taken for vanished."""
        below = uri.removeprefix((self.root / "").uri) if self.root else uri
        return below != uri and is_archive(uri) and is_listed(below, self.pattern)


def find_input(name: str, output: Location) -> Input:
    """List a file, folder or glob, opening nothing."""
    location = locate(name)
    if location.info().is_file:
        return Input(None, (), [describe_file(location)], [])
    root, pattern = _split_glob(location)
    found = _outside_outputs(list_files(root, pattern), root, output)
    files = [file for file in found if is_archive(file.uri)]
    skipped = [file.uri for file in found if not is_archive(file.uri)]
    if files:
        return Input(root, pattern, files, skipped)
    if skipped:
        raise EvcorefError(
            f"no file at {location.uri} has the suffix of a known format ({skipped[0]} has not): "
            "rename the files, or name each one as INPUT"
        )
    raise EvcorefError(f"no input files at {location.uri}: check the path")


def _split_glob(location: Location) -> tuple[Location, list[str]]:
    """The folder to search and the levels to match. A name that exists is never a pattern."""
    parts = location.path.split("/")
    for depth, part in enumerate(parts):
        literal = replace(location, path="/".join(parts[: depth + 1]))
        if _WILDCARD.search(part) and not literal.exists():
            return replace(location, path="/".join(parts[:depth]) or "/"), parts[depth:]
    return location, []


def _outside_outputs(files: list[Source], root: Location, output: Location) -> list[Source]:
    """Leave out an output folder that lies in the input, and whatever any run wrote there."""
    top, own = (root / "").uri, (output / "").uri
    is_inside = own != top and own.startswith(top)
    return [
        file
        for file in files
        if not is_written_by_a_run(file.uri.removeprefix(top))
        and not (file.uri.startswith(own) and (is_inside or is_written_by_a_run(file.uri)))
    ]
