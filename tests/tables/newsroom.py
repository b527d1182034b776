"""A few invented articles with hand-made analyses, as records and as a stored output."""

from datetime import UTC, datetime

import pyarrow.parquet as pq

from evcoref import Document
from evcoref.analysis import PronounLink
from evcoref.article import Article
from evcoref.tables import Record, to_tables
from tests.events.brackets import document_of

ARREST = document_of(
    "(nsubj Police) *a:arrested=arrest/VBD@justice (obj Ana/NNP (flat Ruiz))",
    "(nsubj That/DT) *stopped=stop/VBD (obj (det a) *vote@government,other)",
    headline="(nsubj Mayor) *a:detained=detain/VBN@justice",
    pronouns=[PronounLink(word=7, antecedent=1, confidence=0.75)],
)
ATTACK = document_of(
    "(nsubj Rebels) *a:attacked=attack/VBD@conflict (obj (det the) port)",
    "(nsubj Traders) fear/VBP (obj (det a) *bombing@conflict,other)",
    headline="(nsubj Rebels) *a:attack/VBP@conflict (obj port)",
)
THREAT = document_of(
    "(nsubj Pirates) (aux may) *raid/VB@conflict,other (obj ships)",
    headline="(nsubj Navy) *warns=warn/VBZ@contact (obj crews)",
)
STRIKE = document_of("(nsubj Dockers) *strike/VBP@conflict")
REFUSED = Document(text="Llueve en Lima.", status="not_english", error="the text is in Spanish")


def record_of(document, doc_id="1", *, key=None, **details):
    title, blank_line, _ = document.text.partition("\n\n")
    details = {"title": title if blank_line else None, **details}
    return Record(
        doc_key=key or f"key-{doc_id}",
        doc_id=doc_id,
        source="news.jsonl",
        content_hash=f"hash-{doc_id}",
        model="by-hand",
        article=Article(position=0, text=document.text, doc_id=doc_id, **details),
        document=document,
    )


# The first two lie minutes from the turn of a month, where a time zone would move them.
RECORDS = [
    record_of(
        ARREST,
        "arrest",
        published=datetime(2024, 1, 31, 23, 50, tzinfo=UTC),
        url="https://example.org/arrest",
        extra={"desk": "city", "byline": None},
    ),
    record_of(ATTACK, "attack", published=datetime(2024, 2, 1, 0, 10, tzinfo=UTC)),
    record_of(THREAT, "threat", published=datetime(2024, 2, 20, tzinfo=UTC)),
    record_of(STRIKE, "undated"),
    record_of(REFUSED, "spanish"),
]


def write_output(folder, *shards):
    for number, records in enumerate(shards):
        for name, table in to_tables(records).items():
            (folder / name).mkdir(parents=True, exist_ok=True)
            pq.write_table(table, folder / name / f"{number}.parquet", compression="zstd")
    (folder / "_SUCCESS").touch()
    return folder
