"""The actors that hold a model: a worker on one CPU, and a server for one GPU."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from evcoref.cluster.entries import Entry
from evcoref.cluster.footer import Footer
from evcoref.cluster.output import Output
from evcoref.cluster.settings import Settings
from evcoref.cluster.shards import Shard, Tables, write_shard
from evcoref.cluster.usage import Usage
from evcoref.document import Document
from evcoref.errors import EvcorefError
from evcoref.models import Model, load_model
from evcoref.models.folder import find_model
from evcoref.tables import Record, to_tables

Infer = Callable[[Sequence[Any]], list[Any] | None]

_TRIAL_TEXT = "A storm hit the coast. It closed the port."
_CPU_BATCH, _GPU_BATCH = 16, 64
_LONGEST_ERROR = 500


class Worker:
    def __init__(self, output: Output, settings: Settings) -> None:
        self._output, self._settings = output, settings

    def ping(self) -> None:
        """Answers once the actor is up."""

    def load(self, gpu: Infer | None) -> Usage:
        """A model that cannot run fails here, and not once for each document."""
        # Imported here so that the driver, which only names this class, stays light.
        from evcoref.decoding import load_decoder
        from evcoref.resolver import Resolver

        usage = Usage()
        with usage.timed("worker", "load"):
            self._output.check_ticket()
            try:
                model = _load(self._settings, "cpu")
                infer = (lambda batch: gpu(batch) or model.infer(batch)) if gpu else None
                decoder = load_decoder(find_model(self._settings.model).path)
                self._resolver = Resolver(model, decoder, infer=infer)
                self._resolver(_TRIAL_TEXT)
                to_tables([])  # Arrow's first table costs it some imports
            except Exception as error:
                raise EvcorefError(f"a worker cannot load the model: {cause(error)}") from error
        self._batch_size = _GPU_BATCH if gpu else _CPU_BATCH
        return usage

    def resolve(self, shard: Shard, indices: Sequence[int]) -> tuple[tuple[int, Usage], Tables]:
        """The number of words for the driver, and the rows for whichever worker writes them."""
        self._resolver.seconds.clear()
        records = self._records([shard.entries[index] for index in indices])
        usage = Usage()
        usage.seconds.update(self._resolver.seconds)
        with usage.timed("worker", "tabulate"):
            tables = to_tables(records)
        return (sum(record.document.n_words for record in records), usage), tables

    def write(self, shard: Shard, crashed: Sequence[int], *rows: Tables) -> tuple[Footer, Usage]:
        usage = Usage()
        with usage.timed("worker", "write"):
            failed = to_tables(_failed(shard.entries[i], "it crashed its worker") for i in crashed)
            footer = write_shard(shard, [*rows, failed], self._output, self._settings.fingerprint)
        return footer, usage

    def _records(self, entries: Sequence[Entry]) -> list[Record]:
        """If the lot fails, each goes again by itself, so that only the culprit is `failed`."""
        texts = (entry.article.text for entry in entries)
        try:
            documents = list(self._resolver.pipe(texts, batch_size=self._batch_size))
        except Exception as error:
            if len(entries) == 1:
                return [_failed(entries[0], cause(error))]
        else:
            return list(map(Entry.record, entries, documents))
        return [record for entry in entries for record in self._records([entry])]


class GpuServer:
    """Runs the networks, and nothing else, for the workers of its node."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @cached_property
    def _model(self) -> Model:
        return _load(self._settings, "cuda")

    def check(self) -> str | None:
        """Why the GPU cannot be used, if it cannot."""
        try:
            self.infer([self._model.prepare(_TRIAL_TEXT)])
        except Exception as error:
            return cause(error)
        return None

    def infer(self, batch: Sequence[Any]) -> list[Any]:
        return self._model.infer(batch)


def cause(error: BaseException) -> str:
    """One line that can be stored."""
    kind = "" if isinstance(error, EvcorefError) else f"{type(error).__name__}: "
    return " ".join(f"{kind}{error}".split())[:_LONGEST_ERROR].encode(errors="replace").decode()


def _load(settings: Settings, device: str) -> Model:
    return load_model(find_model(settings.model), device=device, stanza=settings.stanza)


def _failed(entry: Entry, error: str) -> Record:
    return entry.record(Document(text=entry.article.text, status="failed", error=error))
