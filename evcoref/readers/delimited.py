"""CSV and TSV, as spreadsheets, databases and data frames save them."""

import re
from collections.abc import Iterator
from functools import partial
from io import BufferedReader
from typing import NamedTuple, TextIO

from evcoref.readers.csv_records import Layout, records
from evcoref.readers.fields import USUAL_NAMES, Fields, lookup
from evcoref.readers.rows import MAX_RECORD_SIZE, BadRecordError, LazyRow, Row
from evcoref.readers.streams import PIECE, as_text, validated

_SEPARATORS = ",\t;|"
_HEADER_LINES, _HEADER_CHARACTERS = 50, 16 * PIECE  # how far down the header is looked for
_NULLS = frozenset(["", "NA", "N/A", "#N/A", "NaN", "nan", "NULL", r"\N"])
_WHOLE_FLOAT = re.compile(r"\d+\.0")


class _Score(NamedTuple):
    """How much a line looks like the header."""

    has_text: bool = False
    n_known: int = 0
    is_split: bool = False


def rows(stream: BufferedReader, fields: Fields) -> Iterator[LazyRow]:
    text = as_text(stream)
    ahead, layout = _find_header(text, fields)
    for cells in records(ahead, text, layout):
        if isinstance(cells, LazyRow):
            yield cells
        elif any(map(str.strip, cells)) and _names(cells) != layout.names:  # nor a header again
            yield LazyRow(sum(map(len, cells)), partial(_parse, layout.names, cells, fields))


def _find_header(text: TextIO, fields: Fields) -> tuple[list[str], Layout]:
    """The lines read beyond the header, and the layout. Titles above the header are dropped."""
    opening: list[str] = []
    best, header_line, layout = _Score(), 0, Layout((), ",", spaced=False)
    while len(opening) < _HEADER_LINES and sum(map(len, opening)) < _HEADER_CHARACTERS:
        if not (line := text.readline(MAX_RECORD_SIZE + 1)):
            break
        if opening or line.strip():
            opening.append(line)
        for candidate in _layouts(line[:_HEADER_CHARACTERS]):
            score = _header_score(candidate.names, fields)
            if score > best and (score.n_known > 1 or not _is_row_of(layout, candidate)):
                best, header_line, layout = score, len(opening), candidate
        if best.has_text and best.n_known > 1:
            break
    if not layout.names and opening:
        header_line, layout = 1, next(_layouts(opening[0][:PIECE]))
    return opening[header_line:], layout


def _layouts(line: str) -> Iterator[Layout]:
    for separator in _SEPARATORS:
        spaced = f"{separator} " in line and line.count(separator) == line.count(f"{separator} ")
        cells = next(Layout((), separator, True).reader(iter([line]), strict=False))
        yield Layout(_names(cells), separator, spaced)


def _is_row_of(header: Layout, line: Layout) -> bool:
    """A cell that says "article" does not make its row the header."""
    is_alike = (line.separator, len(line.names)) == (header.separator, len(header.names))
    return is_alike and sum(map(bool, header.names)) > 1


def _names(cells: list[str]) -> tuple[str, ...]:
    return tuple(cell.lstrip("\ufeff").strip() for cell in cells)


def _header_score(names: tuple[str, ...], fields: Fields) -> _Score:
    row = dict.fromkeys(names)
    known = sum(fields.has(row, role) for role in USUAL_NAMES)
    # A name matches whatever its punctuation, so ";text" is no header under a comma.
    has_text = any(not set(name) & set(_SEPARATORS) for name, _ in fields.matches(row, "text"))
    return _Score(has_text or fields.text in row, known, sum(map(bool, names)) > 1)


def _parse(names: tuple[str, ...], cells: list[str], fields: Fields) -> Row:
    width = max((index + 1 for index, name in enumerate(names) if name), default=0)
    if any(map(str.strip, cells[width:])):
        raise BadRecordError(
            f"the row has {len(cells)} cells and the header {width}: "
            "put quotes around cells that hold the separator"
        )
    row: dict[str, str | None] = {}
    for name, cell in zip(names, cells, strict=False):
        row.setdefault(name, validated(cell))
    if len(cells) < width and not fields.has(row, "text"):
        raise BadRecordError(f"the row has {len(cells)} cells and the header {width}")
    return _typed(row, fields)


def _typed(row: dict[str, str | None], fields: Fields) -> Row:
    """Undo what data frames do to gaps: NA for nothing, and 1.0 for 1 in the same column."""
    kept = {name for wanted in fields.keep for name, _ in lookup(row, wanted)}  # NA is Namibia
    ids = {name for name, _ in fields.matches(row, "id")}
    for name, cell in row.items():
        if not cell or (cell in _NULLS and name not in kept):
            row[name] = None
        elif name in ids and _WHOLE_FLOAT.fullmatch(cell):
            row[name] = cell.removesuffix(".0")
    return row
