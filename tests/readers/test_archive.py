import bz2
import gzip
import json
import lzma
import pickle
import random
import subprocess
import sys
import tracemalloc

import pyarrow as pa
import pytest
from pyarrow.fs import LocalFileSystem

from evcoref import EvcorefError
from evcoref.readers import Fields, check_fields, is_archive, read_records, streams

LOCAL = LocalFileSystem()
TEXTS = [f"Story {random.Random(n).random()}" for n in range(3000)]
LINES = "".join(json.dumps({"text": text}) + "\n" for text in TEXTS).encode()
PACKERS = {
    "gz": gzip.compress,
    "bz2": bz2.compress,
    "xz": lzma.compress,
    "zst": lambda data: pa.compress(data, "zstd", asbytes=True),
}
SAMPLES = {
    "jsonl": b'{"text": "Caf\xc3\xa9."}',
    "json": b'[{"text": "Caf\xc3\xa9."}]',
    "csv": b"text\nCaf\xc3\xa9.",
    "txt": b"Caf\xc3\xa9.",
    "sgml": b"<DOC><TEXT>Caf\xc3\xa9.</TEXT></DOC>",
}


@pytest.mark.parametrize("suffix", PACKERS)
def test_compressed_files_whole_joined_and_cut_off(read, read_until_fault, suffix):
    pack = PACKERS[suffix]
    packed = pack(LINES)
    for kind, content in SAMPLES.items():
        assert read(f"A.{kind}.{suffix}".upper(), pack(content))[0].text == "Café."
    found = read_until_fault(f"a.jsonl.{suffix}", packed + packed[:-500], "cut off")
    assert len(found) >= len(TEXTS)
    assert [article.text for article in found] == (TEXTS * 2)[: len(found)]
    assert not read_until_fault(f"a.jsonl.{suffix}", LINES, "cannot be decompressed")


@pytest.mark.parametrize("kind", SAMPLES)
def test_invalid_bytes_are_named(read, kind):
    [found] = read(f"a.{kind}", SAMPLES[kind].replace(b"\xc3\xa9", b"\xe9"))
    assert found.refusal == "unreadable"
    assert "0xE9 is not valid UTF-8" in found.error


@pytest.mark.parametrize("kind", [*SAMPLES, "xml", "html", "warc"])
def test_empty_files_hold_no_record(read, kind):
    for blank in (b"", b"\n \r\n", b"\xef\xbb\xbf\r\n"):
        assert read(f"a.{kind}", blank) == read(f"a.{kind}.gz", gzip.compress(blank)) == []
    assert read(f"a.{kind}.bz2", b"") == []


@pytest.mark.parametrize(
    ("content", "title"),
    [
        ("Mill burns in U.S.\r\nThe fire began on Monday.\r\n", "Mill burns in U.S."),
        ("\n\nWho burned the mill?\n\nNobody knows.", "Who burned the mill?"),
        ("The mill burned.\n\nNobody died.", None),
        ("The mill in the centre of\nLeeds burned.", None),
        ("Mill burns", None),
    ],
)
def test_a_text_file_is_one_unaltered_article(read, content, title):
    [found] = read("a.txt", "\ufeff" + content)
    assert (found.title, found.text) == (title, content)


def test_a_huge_line_takes_bounded_memory(read):
    content = gzip.compress(b"x" * 10**6) * 200 + gzip.compress(b'\n{"text": "A."}')
    tracemalloc.start()
    found = read("a.jsonl.gz", content)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert [article.refusal for article in found] == ["too_long", None]
    assert peak < 60_000_000


@pytest.mark.parametrize("filler", [b"\n", b"x"])
def test_bombs_are_stopped(read_until_fault, monkeypatch, filler):
    monkeypatch.setattr(streams, "_FREE_BYTES", 0)
    monkeypatch.setattr(streams, "_FREE_LINES", 0)
    assert not read_until_fault("a.jsonl.gz", gzip.compress(filler * 10**6), "bomb")


def test_records_travel_and_progress_rises(save):
    shares = []
    records = list(read_records(LOCAL, save("a.jsonl", LINES), Fields(), shares.append))
    assert [record.article().text for record in pickle.loads(pickle.dumps(records))] == TEXTS
    assert shares == sorted(shares)
    assert shares[0] < 0.5 < shares[-1] == 1


def test_missing_fields_are_one_line(save, read_until_fault):
    path = save("a.jsonl", 'broken\n{"prose": "A."}\n{"prose": "B.", "Ref": 1}')
    check_fields(LOCAL, path, Fields(text="prose", id="ref"))
    check_fields(LOCAL, save("a.jsonl.gz", "damaged"), Fields())
    with pytest.raises(EvcorefError, match=r"no text field .*'prose'.*--text-field$"):
        check_fields(LOCAL, path, Fields())
    with pytest.raises(EvcorefError, match=r"no field 'desk'.*--keep$"):
        check_fields(LOCAL, path, Fields(text="prose", keep=("desk",)))
    assert not read_until_fault("a.csv", "ref,prose\n1,A.\n", "no text field .*'ref', 'prose'")


def test_which_files_of_a_folder_are_input():
    inputs = ["a.b/News.JSONL.GZ", "x.warc.wet.gz", "part-0.snappy.parquet", "afp_eng_199405.gz"]
    others = ["README.md", "a.json/_SUCCESS", "._a.json", "a.tar.gz", "a.png", "json"]
    assert list(filter(is_archive, inputs + others)) == inputs


def test_a_formats_library_is_imported_only_for_it():
    code = "import sys, evcoref.readers; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"lxml", "trafilatura", "warcio", "pyarrow.parquet", "pandas"} & set(loaded)
