"""Event chains as one more stage of a Ray Data pipeline.

>>> dataset.map_batches(ResolveEvents, batch_format="pyarrow", batch_size=64, num_cpus=1)
"""

from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

import pyarrow as pa

from evcoref import load
from evcoref.document import Event, Mention
from evcoref.errors import EvcorefError
from evcoref.failures import TRIAL_TEXT, resolve_each
from evcoref.tables import SCHEMAS


def _columns(kind: type, table: str) -> list[pa.Field]:
    schema = SCHEMAS[table]
    return [schema.field(field.name) for field in fields(kind) if field.name in schema.names]


_MENTIONS = pa.field("mentions", pa.list_(pa.struct(_columns(Mention, "mentions"))))
EVENTS_TYPE = pa.list_(pa.struct([*_columns(Event, "events"), _MENTIONS]))


class ResolveEvents:
    """Adds `events` (a list of chains, each with its mentions), `events_status` and
    `events_error` to a batch. Offsets count code points in the text column.
    """

    def __init__(
        self,
        model: str | Path = "joint",
        *,
        text_column: str = "text",
        output_column: str = "events",
        device: str = "cpu",
        stanza: str | None = None,
    ) -> None:
        self._text_column, self._output_column = text_column, output_column
        self._resolver = load(model, device=device, stanza=stanza)
        self._resolver(TRIAL_TEXT)  # a model that cannot run fails here, not in every row

    def __call__(self, batch: Any) -> pa.Table:
        """Takes an Arrow table, a pandas frame or a dictionary of arrays."""
        table = pa.table(batch)
        self._check(table.column_names)
        texts = table[self._text_column].cast(pa.large_string()).fill_null("").to_pylist()
        documents = resolve_each(self._resolver, texts, max(len(texts), 1))
        name = self._output_column
        events = [[asdict(event) for event in document.events] for document in documents]
        table = table.append_column(name, pa.array(events, EVENTS_TYPE))
        for part in ("status", "error"):
            values = [getattr(document, part) for document in documents]
            table = table.append_column(f"{name}_{part}", pa.array(values, pa.string()))
        return table

    def _check(self, columns: list[str]) -> None:
        name = self._output_column
        if self._text_column not in columns:
            raise EvcorefError(f"no column {self._text_column!r} in {columns}: set text_column")
        if taken := {name, f"{name}_status", f"{name}_error"}.intersection(columns):
            raise EvcorefError(f"the column {min(taken)!r} exists already: set output_column")
