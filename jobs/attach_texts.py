"""Makes a training corpus of labels that are stored without their texts. See data/README.md.

python jobs/attach_texts.py data/labels.jsonl.gz SOURCE... > labelled-train.jsonl
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zlib import crc32

import pyarrow

from evcoref.treebank import is_treebank, read_treebank


def read_records(path: Path) -> Iterator[dict[str, Any]]:
    if is_treebank(path):
        return ({"id": document.id, "text": document.text} for document in read_treebank(path))
    return map(json.loads, pyarrow.input_stream(str(path)).read().splitlines())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path)
    parser.add_argument(
        "sources", nargs="+", type=Path, help="JSON Lines with id and text; CoNLL-U"
    )
    options = parser.parse_args()
    texts = {one["id"]: one["text"] for path in options.sources for one in read_records(path)}
    for labels in read_records(options.labels):
        source = labels.pop("source")
        text = texts.get(source["id"], "")[source["start"] : source["end"]]
        if crc32(text.encode()) != source["crc32"]:
            parser.exit(2, f"no source holds {source['id']} as it was labelled: add its file\n")
        print(json.dumps({**labels, "text": text}))


if __name__ == "__main__":
    main()
