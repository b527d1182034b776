"""Labelled documents, as training and evaluation read them."""

import gzip
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evcoref.analysis import Span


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


def read_corpus(path: Path) -> list[GoldDocument]:
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8") as lines:
        return [_document(json.loads(line)) for line in lines if line.strip()]


def _span(record: dict[str, Any]) -> Span:
    return record["start"], record["end"]


def _document(record: dict[str, Any]) -> GoldDocument:
    mentions = [
        GoldMention(span=_span(m), chain=m["chain"], type=m.get("type"), realis=m.get("realis"))
        for m in record.get("mentions", ())
    ]
    pronouns = [_pronoun(p) for p in record.get("pronouns", ()) if p["kind"] == "event"]
    return GoldDocument(
        id=record["id"],
        text=record["text"],
        annotated=[(start, end) for start, end in record.get("annotated", ())],
        mentions=sorted(mentions, key=lambda mention: mention.span),
        pronouns=pronouns if "pronouns" in record else None,
        licence=record.get("licence", ""),
    )


def _pronoun(record: dict[str, Any]) -> GoldPronoun:
    antecedents = [
        _span(record[key]) for key in ("antecedent", "antecedent_head") if record.get(key)
    ]
    return GoldPronoun(span=_span(record), antecedents=antecedents)
