"""Labelled documents, as training and evaluation read them."""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evcoref.analysis import EVENT_TYPES, REALIS, Span
from evcoref.errors import EvcorefError
from evcoref.tbf import Nugget, Sources, parse_tbf

_KBP_TYPES = {name: name for name in EVENT_TYPES} | {"manufacture": "business"}
_KBP_REALIS = {name: name for name in REALIS} | {"generic": "other"}


@dataclass(frozen=True, kw_only=True)
class GoldMention:
    span: Span
    chain: int
    type: str | None = None
    realis: str | None = None
    further_spans: Sequence[Span] = ()  # the later pieces of a discontinuous mention


@dataclass(frozen=True, kw_only=True)
class GoldPronoun:
    """An event pronoun. Any one of its antecedents is right."""

    span: Span
    antecedents: Sequence[Span]


@dataclass(frozen=True, kw_only=True)
class GoldDocument:
    id: str
    text: str
    annotated: Sequence[Span]  # where the mentions are complete; nowhere in a pronoun corpus
    mentions: Sequence[GoldMention]
    pronouns: Sequence[GoldPronoun] | None  # None where pronouns are not labelled
    licence: str = ""

    @property
    def is_noncommercial(self) -> bool:
        return "NC" in self.licence


def read_corpus(path: Path, sources: Path | None = None) -> list[GoldDocument]:
    """JSON Lines, or TBF with its texts under `sources` (by default, the file's own folder)."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as lines:
            if ".tbf" in map(str.lower, path.suffixes):
                documents = list(_read_tbf(lines, Sources(sources or path.parent)))
            else:
                documents = list(_read_json_lines(lines))
    except UnicodeDecodeError as error:
        raise EvcorefError(f"the corpus {path} is not UTF-8 text: convert it") from error
    except (OSError, EOFError, zlib.error, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise EvcorefError(f"cannot read the corpus {path}: {cause}") from error
    if not documents:
        raise EvcorefError(f"the corpus {path} holds no document")
    return documents


def _read_json_lines(lines: Iterable[str]) -> Iterator[GoldDocument]:
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                yield _checked(_document(json.loads(line), number))
        except KeyError as error:
            raise ValueError(f"line {number} lacks the field {error}") from error
        except (ValueError, TypeError, AttributeError) as error:
            raise ValueError(f"line {number} is not a labelled document ({error})") from error


def _span(record: dict[str, Any]) -> Span:
    return record["start"], record["end"]


def _document(record: dict[str, Any], number: int) -> GoldDocument:
    chains: dict[Any, int] = {}
    mentions = [
        GoldMention(
            span=_span(mention),
            chain=chains.setdefault(mention["chain"], len(chains)),
            type=mention.get("type"),
            realis=mention.get("realis"),
        )
        for mention in record.get("mentions", ())
    ]
    whole = [(0, len(record["text"]))] if "mentions" in record else []
    pronouns = [_pronoun(p) for p in record.get("pronouns", ()) if p["kind"] == "event"]
    return GoldDocument(
        id=str(record.get("id", number)),
        text=record["text"],
        annotated=[(start, end) for start, end in record.get("annotated", whole)],
        mentions=sorted(mentions, key=lambda mention: mention.span),
        pronouns=pronouns if "pronouns" in record else None,
        licence=record.get("licence") or "",
    )


def _pronoun(record: dict[str, Any]) -> GoldPronoun:
    antecedents = [
        _span(record[key]) for key in ("antecedent", "antecedent_head") if record.get(key)
    ]
    return GoldPronoun(span=_span(record), antecedents=antecedents)


def _read_tbf(lines: Iterable[str], sources: Sources) -> Iterator[GoldDocument]:
    for name, nuggets in parse_tbf(lines):
        text = sources.read(name, nuggets)
        mentions = sorted(map(_mention, nuggets), key=lambda mention: mention.span)
        whole = [(0, len(text))]
        yield _checked(
            GoldDocument(id=name, text=text, annotated=whole, mentions=mentions, pronouns=None)
        )


def _mention(nugget: Nugget) -> GoldMention:
    """KBP's types are ours once their subtypes are dropped, as in Conflict_Attack."""
    main_type = nugget.type.lower().replace(".", "_").partition("_")[0]
    return GoldMention(
        span=nugget.spans[0],
        further_spans=tuple(nugget.spans[1:]),
        chain=nugget.chain,
        type=_KBP_TYPES.get(main_type, "other"),
        realis=_KBP_REALIS.get(nugget.realis.lower()),
    )


def _checked(document: GoldDocument) -> GoldDocument:
    if not isinstance(document.text, str):
        raise ValueError("its text is not a string")
    for mention in document.mentions:
        for start, end in (mention.span, *mention.further_spans):
            if not 0 <= start < end <= len(document.text):
                raise ValueError(f"{start},{end} is no span of the text of {document.id!r}")
        for label, known in ((mention.type, EVENT_TYPES), (mention.realis, REALIS)):
            if label is not None and label not in known:
                raise ValueError(f"{label!r} is none of {', '.join(known)}")
    return document
