import json
import os
from pathlib import Path

import pytest

import evcoref

# Set before any library reads them: no test may reach for a model hub, or crowd Ray's workers.
os.environ["HF_HUB_OFFLINE"] = "1"
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.pop("RAY_ADDRESS", None)  # nor use a cluster of the developer's


@pytest.fixture(scope="session")
def sample_texts():
    lines = (Path(__file__).parents[1] / "samples/articles.jsonl").read_text().splitlines()
    return [f"{article['title']}\n\n{article['text']}" for article in map(json.loads, lines)]


@pytest.fixture(scope="session")
def default_resolver():
    return evcoref.load()
