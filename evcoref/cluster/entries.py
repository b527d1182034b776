"""A group's records in order, each with its key and the stored result that it can reuse."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

import pyarrow.compute as pc

from evcoref.article import Article
from evcoref.cluster.groups import Group
from evcoref.cluster.hashing import content_hash, digest
from evcoref.cluster.listing import Source
from evcoref.cluster.output import Output
from evcoref.cluster.scratch import ScratchMap
from evcoref.document import Document
from evcoref.readers import UnreadableFileError
from evcoref.tables import Record

_KEY_LENGTH = 20
_REFUSALS = ("unreadable", "too_long")


@dataclass(frozen=True, kw_only=True)
class Entry(Record):
    """A record whose document is still bare. That is final for one that its reader refused."""

    stored: tuple[str, str] | None = None  # the shard and the key of a result to copy

    @property
    def needs_model(self) -> bool:
        return not (self.stored or self.article.refusal)

    def resolved(self, document: Document) -> Record:
        return replace(self, document=document)


def document_id(article: Article, source: str) -> str:
    return article.doc_id or article.url or f"{source}#{article.position}"


class GroupEntries:
    def __init__(
        self, group: Group, output: Output, model: str, read: Callable[[Source], Iterable[Article]]
    ) -> None:
        self._group, self._output, self._model, self._read = group, output, model, read
        self._documents = lru_cache(maxsize=4)(partial(output.read, table="documents"))
        self._results, self._repeats, self._keys = ScratchMap(), ScratchMap(), ScratchMap()
        self.unreadable: dict[str, str] = {}  # the cause, by URI

    def __iter__(self) -> Iterator[Entry]:
        try:
            self._index_results()
            for source in self._group.sources:
                if source.location:
                    yield from self._read_entries(source)
                if not source.location or source.uri in self.unreadable:
                    yield from self._stored_entries(source)
        finally:
            for scratch in (self._results, self._repeats, self._keys):
                scratch.close()

    def _index_results(self) -> None:
        """By the hash of the text, so that a document may move or change its id for nothing."""
        columns = ["content_hash", "doc_key", "model", "status"]
        for name in (name for name, shard in self._group.stored.items() if shard.whole):
            for row in self._output.read(name, "documents", columns).to_pylist():
                if row["model"] == self._model and row["status"] not in ("failed", *_REFUSALS):
                    self._results[row["content_hash"]] = f"{name} {row['doc_key']}"

    def _read_entries(self, source: Source) -> Iterator[Entry]:
        position = 0
        try:
            for article in self._read(source):
                yield self._entry(source, article, article.doc_id or article.url)
                position = article.position + 1
        except UnreadableFileError as error:
            self.unreadable[source.uri] = str(error)
            rest = Article(position=position, refusal="unreadable", error=str(error))
            yield self._entry(source, rest, ("the unread rest",))

    def _entry(self, source: Source, article: Article, identity: object) -> Entry:
        """The key owes nothing to the position, so it survives edits elsewhere in the file."""
        text_hash = content_hash(article.text)
        name = digest(source.uri, identity or text_hash, length=_KEY_LENGTH)
        repeats = int(self._repeats.get(name) or 0)
        self._repeats[name] = str(repeats + 1)
        key = digest(name, repeats, length=_KEY_LENGTH)
        self._keys[key] = "seen"
        shard, _, stored_key = (self._results.get(text_hash) or "").partition(" ")
        return Entry(
            doc_key=key,
            doc_id=document_id(article, source.uri),
            source=source.uri,
            content_hash=text_hash,
            model=self._model,
            article=article,
            document=_bare(article),
            stored=(shard, stored_key) if shard and not article.refusal else None,
        )

    def _stored_entries(self, source: Source) -> Iterator[Entry]:
        """What the output holds of a file that cannot be read now, in whole or in part."""
        for name, shard in sorted(self._group.stored.items()):
            if source.uri not in shard.footer.sources:
                continue
            documents = self._documents(name)
            for row in documents.filter(pc.equal(documents["source"], source.uri)).to_pylist():
                if not self._keys.get(row["doc_key"]):
                    self._keys[row["doc_key"]] = "seen"
                    yield self._stored_entry(row, name if shard.whole else None)

    def _stored_entry(self, row: dict[str, Any], shard: str | None) -> Entry:
        """Where the result is not to be trusted, it is computed again from the stored text."""
        refused = row["status"] in _REFUSALS
        article = Article(
            position=0,
            **{name: row[name] for name in ("text", "url", "title", "published")},
            extra=dict(row["extra"]),
            refusal=row["status"] if refused else None,
            error=row["error"] if refused else None,
        )
        stored = (shard, row["doc_key"]) if shard and row["status"] != "failed" else None
        return Entry(
            **{name: row[name] for name in ("doc_key", "doc_id", "source", "content_hash")},
            model=row["model"] if stored else self._model,
            article=article,
            document=_bare(article),
            stored=stored,
        )


def _bare(article: Article) -> Document:
    return Document(text=article.text, status=article.refusal or "ok", error=article.error)
