"""The actors that hold a model: a worker on one CPU, and a server for one GPU."""

import gc
import os
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from evcoref.cluster.entries import Entry
from evcoref.cluster.footer import Footer
from evcoref.cluster.output import Output
from evcoref.cluster.settings import Settings
from evcoref.cluster.shards import Shard, Tables, write_shard
from evcoref.cluster.usage import Usage
from evcoref.errors import EvcorefError
from evcoref.failures import TRIAL_TEXT, cause, failed, resolve_each
from evcoref.models import Model, load_model
from evcoref.models.folder import find_model
from evcoref.tables import to_tables

Infer = Callable[[Sequence[Any]], list[Any] | None]

_CPU_BATCH, _GPU_BATCH = 16, 64


class Worker:
    def __init__(self, output: Output, settings: Settings) -> None:
        self._output, self._settings = output, settings

    def ping(self) -> None:
        """Answers once the actor is up."""

    def load(self, gpu: Infer | None) -> Usage:
        """A model that cannot run fails here, and not once for each document."""
        os.environ["OMP_NUM_THREADS"] = "1"  # Ray leaves a value that the user's shell has set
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
                self._resolver(TRIAL_TEXT)
                to_tables([])  # Arrow's first table costs it some imports
            except Exception as error:
                raise EvcorefError(f"a worker cannot load the model: {cause(error)}") from error
        gc.freeze()  # collections need not walk the dictionaries just loaded
        self._batch_size = _GPU_BATCH if gpu else _CPU_BATCH
        return usage

    def resolve(self, shard: Shard, indices: Sequence[int]) -> tuple[tuple[int, Usage], Tables]:
        """The number of words for the driver, and the rows for whichever worker writes them."""
        self._resolver.seconds.clear()
        entries = [shard.entries[index] for index in indices]
        texts = [entry.article.text for entry in entries]
        documents = resolve_each(self._resolver, texts, self._batch_size)
        usage = Usage()
        usage.seconds.update(self._resolver.seconds)
        with usage.timed("worker", "tabulate"):
            tables = to_tables(map(Entry.resolved, entries, documents))
        return (sum(document.n_words for document in documents), usage), tables

    def write(self, shard: Shard, crashed: Sequence[int], *rows: Tables) -> tuple[Footer, Usage]:
        usage = Usage()
        with usage.timed("worker", "write"):
            entries = (shard.entries[index] for index in crashed)
            lost = to_tables(
                e.resolved(failed(e.article.text, "it crashed its worker")) for e in entries
            )
            footer = write_shard(shard, [*rows, lost], self._output, self._settings.fingerprint)
        return footer, usage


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
            self.infer([self._model.prepare(TRIAL_TEXT)])
        except Exception as error:
            return cause(error)
        return None

    def infer(self, batch: Sequence[Any]) -> list[Any]:
        return self._model.infer(batch)


def _load(settings: Settings, device: str) -> Model:
    return load_model(find_model(settings.model), device=device, stanza=settings.stanza)
