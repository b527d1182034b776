"""Paths and URIs, in one spelling each, with the filesystem that serves them."""

import os
import re
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from pyarrow import ArrowException
from pyarrow.fs import FileInfo, FileSelector, FileSystem, FileType, LocalFileSystem

from evcoref.errors import EvcorefError

_URI = re.compile(
    r"(?P<scheme>\w+://)(?P<keys>[^/]*@)?(?P<bucket>[^/?]*)(?P<key>.*?)(?P<options>\?\w+=.*)?"
)
_open_bucket = cache(FileSystem.from_uri)  # each opening may ask S3 for the bucket's region


@dataclass(frozen=True, slots=True)
class Location:
    filesystem: FileSystem
    path: str
    scheme: str = ""

    @property
    def uri(self) -> str:
        """Without credentials or options, so it can be stored and shown."""
        return self.scheme + self.path

    @property
    def is_local(self) -> bool:
        return not self.scheme

    def __truediv__(self, name: str) -> "Location":
        return replace(self, path=f"{self.path.rstrip('/')}/{name}")

    def info(self) -> FileInfo:
        return self.filesystem.get_file_info(self.path)

    def exists(self) -> bool:
        return self.info().type != FileType.NotFound

    def files(self, *, recursive: bool = False) -> list[FileInfo]:
        selector = FileSelector(self.path, allow_not_found=True, recursive=recursive)
        return [info for info in self.filesystem.get_file_info(selector) if info.is_file]

    def read(self) -> bytes:
        with self.filesystem.open_input_file(self.path) as file:
            return file.read()

    def write(self, content: bytes) -> None:
        """Atomic on an object store; on a disk it is only durable."""
        if self.is_local:
            with Path(self.path).open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        else:
            with self.filesystem.open_output_stream(self.path, compression=None) as stream:
                stream.write(content)

    def delete(self) -> None:
        if self.exists():
            self.filesystem.delete_file(self.path)


def locate(name: str) -> Location:
    """The place that a path or a URI names."""
    uri = _URI.fullmatch(name.removeprefix("file://"))
    if uri is None:
        return Location(LocalFileSystem(), portable(_real_path(name.removeprefix("file://"))))
    parts = uri.groupdict(default="")
    try:
        filesystem, bucket = _open_bucket("{scheme}{keys}{bucket}{options}".format(**parts))
    except (OSError, ArrowException) as error:
        shown = "{scheme}{bucket}".format(**parts)
        raise EvcorefError(f"cannot open {shown}: check its name and your access") from error
    path = "/".join(filter(None, [bucket, *parts["key"].split("/")]))
    return Location(filesystem, path, parts["scheme"].replace("gcs:", "gs:"))


def portable(path: Path) -> str:
    """Relative if it came with `ray job submit --working-dir`, whose copy has no lasting path."""
    here = Path.cwd()
    if here.parent.name == "working_dir_files" and path.is_relative_to(here):
        return "/".join([".", *path.relative_to(here).parts])
    return str(path)


def _real_path(name: str) -> Path:
    """With links resolved, but for a link that alone tells a file's format."""
    path = Path(name).expanduser()
    real = Path(os.path.realpath(path))
    if not (real.is_dir() or real.name.endswith("".join(path.suffixes[-2:]))):
        return Path(os.path.realpath(path.parent), path.name)
    return real
