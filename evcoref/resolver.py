"""Texts in, documents out: the path that the Python interface and the Ray workers share."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from time import perf_counter
from typing import Any

from evcoref.decoding import Decoder
from evcoref.document import Document
from evcoref.events import build_document
from evcoref.models import Model
from evcoref.screening import screen

BATCH_DOCUMENTS = 16


class Resolver:
    def __init__(
        self,
        model: Model,
        decoder: Decoder,
        *,
        infer: Callable[[Sequence[Any]], list[Any]] | None = None,
    ) -> None:
        """`infer` stands in for the model's own, where its networks live in another process."""
        self._model = model
        self._decoder = decoder
        self._infer = infer or model.infer
        self.seconds: Counter[str] = Counter()

    def __call__(self, text: str) -> Document:
        """The events of one text. A headline goes first, followed by a blank line."""
        return self._resolve([text])[0]

    def pipe(
        self, texts: Iterable[str], *, batch_size: int = BATCH_DOCUMENTS
    ) -> Iterator[Document]:
        """One document for each text, in order, reading no more than one batch ahead."""
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts: for one text, call resolver(text)")
        if batch_size < 1:
            raise ValueError("batch_size must be at least 1")
        remaining = iter(texts)
        batches = iter(lambda: list(islice(remaining, batch_size)), [])
        return (document for batch in batches for document in self._resolve(batch))

    def _resolve(self, texts: Sequence[str]) -> list[Document]:
        with self._timed("analyse"):
            refusals = [screen(text) for text in texts]
            accepted = [text for text, refusal in zip(texts, refusals, strict=True) if not refusal]
            batch = [self._model.prepare(text) for text in accepted]
            inferred = self._infer(batch) if batch else []
            analyses = [self._model.finish(*both) for both in zip(batch, inferred, strict=True)]
        with self._timed("decode"):
            clusterings = [self._decoder(analysis) for analysis in analyses]
        with self._timed("describe"):
            documents = map(build_document, analyses, clusterings)
            return [refusal or next(documents) for refusal in refusals]

    @contextmanager
    def _timed(self, stage: str) -> Iterator[None]:
        started = perf_counter()
        yield
        self.seconds[stage] += perf_counter() - started  # type: ignore[assignment]
