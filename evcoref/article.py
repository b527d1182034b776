"""One record of an archive, as the readers hand it on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class Article:
    position: int  # among the records of its file, from 0
    text: str = ""  # the title, a blank line and the body
    doc_id: str | None = None
    url: str | None = None
    title: str | None = None
    published: datetime | None = None  # in UTC
    extra: Mapping[str, str | None] = field(default_factory=dict)
    refusal: Literal["unreadable", "too_long"] | None = None
    error: str | None = None  # the cause of the refusal
