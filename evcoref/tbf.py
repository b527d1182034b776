"""The TAC KBP event scorer's format, TBF, with character offsets, and its source texts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from evcoref.analysis import Span
from evcoref.errors import EvcorefError

_BEGIN, _END, _COREFERENCE = "#BeginOfDocument", "#EndOfDocument", "@Coreference"
_SPANS = re.compile(r"\d+,\d+(;\d+,\d+)*")
_SOURCE_ENDING = re.compile(r"(\.cmp|\.mpdf)?\.(txt|xml|sgml?)$", re.IGNORECASE)
_MARKUP = re.compile(r"<(DOCID|DOCTYPE|DATE_?TIME|AUTHOR)\b[^<]*</\1>|<[/?!]?[A-Za-z][^<>]*>")


@dataclass(frozen=True, kw_only=True)
class Nugget:
    spans: Sequence[Span]
    text: str
    type: str
    realis: str
    chain: int


def parse_tbf(lines: Iterable[str]) -> Iterator[tuple[str, list[Nugget]]]:
    """Each document's id and mentions. Relations other than coreference are skipped."""
    name: str | None = None
    rows: list[list[str]] = []
    for line in filter(None, map(str.strip, lines)):
        if name is None:
            if line.startswith(_BEGIN):
                name, rows = line.removeprefix(_BEGIN).strip(), []
            elif not line.startswith("#"):
                raise ValueError(f"{line[:40]!r} is outside {_BEGIN} and {_END}")
        elif line.startswith(_END):
            yield name, _nuggets(rows)
            name = None
        elif line.startswith(_BEGIN):
            break
        elif not line.startswith("#"):
            rows.append(line.split("\t"))
    if name is not None:
        raise ValueError(f"document {name!r} has no {_END}")


def _nuggets(rows: Sequence[Sequence[str]]) -> list[Nugget]:
    mentions = [row for row in rows if not row[0].startswith("@")]
    for row in mentions:
        if len(row) < 6 or not _SPANS.fullmatch(row[3]):
            raise ValueError(
                f"{' '.join(row)[:60]!r} needs tab-separated fields with character offsets"
            )
    chains = {row[2]: number for number, row in enumerate(mentions)}
    for linked in (row[-1].replace(",", " ").split() for row in rows if row[0] == _COREFERENCE):
        if unknown := set(linked) - chains.keys():
            raise ValueError(f"{_COREFERENCE} names {min(unknown)!r}, which is no mention")
        merged = {chains[name] for name in linked}
        chains |= {name: min(merged) for name, chain in chains.items() if chain in merged}
    return [
        Nugget(
            spans=sorted((int(a), int(b)) for a, b in re.findall(r"(\d+),(\d+)", row[3])),
            text=row[4],
            type=row[5],
            realis=row[6] if len(row) > 6 else "",
            chain=chains[row[2]],
        )
        for row in mentions
    ]


def format_tbf(name: str, nuggets: Sequence[Nugget]) -> str:
    name = "_".join(name.split())
    lines = [f"{_BEGIN} {name}"]
    chains: dict[int, list[str]] = {}
    for number, nugget in enumerate(nuggets, 1):
        spans = ";".join(f"{start},{end}" for start, end in nugget.spans)
        fields = f"E{number}", spans, " ".join(nugget.text.split()), nugget.type, nugget.realis
        lines.append("\t".join(("evcoref", name, *fields)))
        chains.setdefault(nugget.chain, []).append(fields[0])
    linked = (",".join(chain) for chain in chains.values() if len(chain) > 1)
    lines += [f"{_COREFERENCE}\tR{number}\t{chain}" for number, chain in enumerate(linked, 1)]
    return "\n".join([*lines, _END, ""])


class Sources:
    """The texts under a folder, each in a file named for its document."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # Reversed, so that of two files with one name the nearer to the top is kept.
        files = sorted(folder.rglob("*"), key=lambda file: (len(file.parts), file), reverse=True)
        self._files = {_SOURCE_ENDING.sub("", file.name): file for file in files if file.is_file()}

    def read(self, name: str, nuggets: Sequence[Nugget]) -> str:
        """The text with any markup turned into spaces, since offsets count it."""
        file = self._files.get(_SOURCE_ENDING.sub("", name))
        if file is None:
            raise EvcorefError(
                f"no source text for document {name!r} under {self._folder}: put it there as "
                "ID.txt or ID.xml, or name its folder with --sources"
            )
        try:
            text = file.read_bytes().decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise EvcorefError(f"{file} is not UTF-8: convert it") from error
        # The scorer's own examples have a stray offset or two, so only a general shift is refused.
        if 2 * sum(not _is_in_place(nugget, text) for nugget in nuggets) > len(nuggets):
            raise EvcorefError(
                f"the TBF offsets do not fit {file}: use the text as it was annotated, with its "
                "markup and line ends"
            )
        if text.lstrip().startswith("<"):
            return _MARKUP.sub(lambda markup: " " * len(markup[0]), text)
        return text


def _is_in_place(nugget: Nugget, text: str) -> bool:
    found = "".join(text[start:end] for start, end in nugget.spans)
    return "".join(found.split()) == "".join(nugget.text.split())
