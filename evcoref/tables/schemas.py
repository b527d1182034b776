"""The three tables' columns, as docs/tables.md describes them."""

import pyarrow as pa

FORMAT_VERSION = 1
FORMAT_KEY = b"evcoref.format_version"

# UTC, stored without a zone: engines shift a zoned time into the session's zone, which would
# move articles from one month to another.
_UTC = pa.timestamp("us")


def _schema(**columns: pa.DataType) -> pa.Schema:
    return pa.schema(columns, metadata={FORMAT_KEY: str(FORMAT_VERSION)})


SCHEMAS: dict[str, pa.Schema] = {
    "documents": _schema(
        doc_key=pa.string(),
        doc_id=pa.string(),
        source=pa.string(),
        url=pa.string(),
        title=pa.string(),
        published=_UTC,
        text=pa.string(),
        extra=pa.map_(pa.string(), pa.string()),
        status=pa.string(),
        error=pa.string(),
        n_words=pa.int32(),
        n_events=pa.int32(),
        solver=pa.string(),
        content_hash=pa.string(),
        model=pa.string(),
    ),
    "mentions": _schema(
        doc_key=pa.string(),
        doc_id=pa.string(),
        event_id=pa.string(),
        kind=pa.string(),
        start_char=pa.int32(),
        end_char=pa.int32(),
        sentence=pa.int32(),
        text=pa.string(),
        lemma=pa.string(),
        type=pa.string(),
        realis=pa.string(),
        confidence=pa.float64(),
        antecedent_start_char=pa.int32(),
    ),
    "events": _schema(
        doc_key=pa.string(),
        doc_id=pa.string(),
        event_id=pa.string(),
        published=_UTC,
        lemma=pa.string(),
        type=pa.string(),
        realis=pa.string(),
        agent=pa.string(),
        patient=pa.string(),
        n_mentions=pa.int32(),
        first_sentence=pa.int32(),
        last_sentence=pa.int32(),
        is_main=pa.bool_(),
        context=pa.string(),
        lemmas=pa.list_(pa.field("element", pa.string())),
        title=pa.string(),
        url=pa.string(),
    ),
}
