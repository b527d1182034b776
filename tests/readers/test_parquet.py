import gzip
from datetime import UTC, datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from evcoref.readers import parquet as reader
from evcoref.readers.rows import MAX_RECORD_SIZE


def parquet(columns, **options):
    sink = pa.BufferOutputStream()
    pq.write_table(pa.table(columns), sink, **options)
    return sink.getvalue().to_pybytes()


@pytest.mark.parametrize(
    ("name", "pack"),
    [
        ("a.parquet", bytes),
        ("a.parquet.gz", gzip.compress),
        ("a.parquet.gzip", bytes),
        ("a", bytes),
    ],
)
def test_typed_columns(read, name, pack):
    columns = {
        "ID": [1.0, None],
        "Text": pa.array(["A.", None]).dictionary_encode(),
        "title": pa.nulls(2),
        "date": pa.array([1577923200_000000001, None], pa.timestamp("ns", "Asia/Tokyo")),
        "info": [{"desk": "world"}, None],
    }
    first, second = read(name, pack(parquet(columns, row_group_size=1)), keep=("info.desk",))
    assert (first.doc_id, first.text, first.extra) == ("1", "A.", {"info.desk": "world"})
    assert first.published == datetime(2020, 1, 2, tzinfo=UTC)
    assert (second.position, second.doc_id, second.text, second.refusal) == (1, None, "", None)


@pytest.mark.parametrize("kind", [pa.binary(), pa.string()])
def test_bad_cells_cost_their_rows_alone(read, kind):
    cells = pa.array([b"caf\xe9", b"x" * (MAX_RECORD_SIZE + 1), b"A."]).view(kind)
    found = read("a.parquet", parquet({"text": cells}))
    assert [article.refusal or article.text for article in found] == [
        "unreadable",
        "too_long",
        "A.",
    ]


def test_a_missing_text_column_names_all_columns(read_until_fault):
    assert not read_until_fault("a.parquet", parquet({"x": [1], "prose": ["A."]}), "'x', 'prose'")


def test_a_cut_off_file_is_unreadable(read_until_fault):
    assert not read_until_fault("a.parquet", parquet({"text": ["A."]})[:-9], "cannot read")


def test_a_bomb_is_refused_unread(read_until_fault, monkeypatch):
    monkeypatch.setattr(reader, "_FREE_COLUMN_BYTES", 0)
    content = parquet({"text": ["x" * 10**6]}, compression="zstd")
    assert not read_until_fault("a.parquet", content, "bomb")
