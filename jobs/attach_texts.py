"""Makes a training corpus of labels that are stored without their texts. See data/README.md.

python jobs/attach_texts.py data/labels.jsonl.gz SOURCE... > labelled-train.jsonl
"""

import argparse
import json
from pathlib import Path
from zlib import crc32

import pyarrow

from evcoref.corpus import read_corpus
from evcoref.treebank import is_treebank, read_treebank


def read_texts(path: Path) -> dict[str, str]:
    documents = read_treebank(path) if is_treebank(path) else read_corpus(path)
    return {document.id: document.text for document in documents}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path)
    parser.add_argument(
        "sources", nargs="+", type=Path, help="JSON Lines with id and text; CoNLL-U"
    )
    options = parser.parse_args()
    texts = {name: text for path in options.sources for name, text in read_texts(path).items()}
    for labels in map(json.loads, pyarrow.input_stream(str(options.labels)).read().splitlines()):
        source = labels.pop("source")
        text = texts.get(source["id"], "")[source["start"] : source["end"]]
        if crc32(text.encode()) != source["crc32"]:
            parser.exit(2, f"no source holds {source['id']} as it was labelled: add its file\n")
        print(json.dumps({**labels, "text": text}))


if __name__ == "__main__":
    main()
