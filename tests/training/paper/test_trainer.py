from dataclasses import replace

import numpy as np
import pytest

from evcoref.analysis import EVENT_TYPES, REALIS
from evcoref.errors import EvcorefError
from evcoref.models import analyse, load_model
from evcoref.models.folder import SHIPPED, find_model
from evcoref.models.paper.parser import Parser
from evcoref.training.paper import train_paper


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_a_trained_model_knows_its_corpus(stories, cache, tmp_path):
    train_paper(stories[1:], tmp_path, cache=cache, epochs=4)
    (analysis,) = analyse(load_model(find_model(tmp_path)), [stories[0].text])
    parse, triggers = analysis.parse, analysis.triggers
    assert [parse.form(word) for word in triggers.words] == ["attacked", "investigate", "attack"]
    assert [EVENT_TYPES[n] for n in triggers.types] == ["conflict", "justice", "conflict"]
    assert [REALIS[n] for n in triggers.realis] == ["actual", "other", "actual"]
    assert analysis.pairs.logits.argmax() == 1
    assert [(parse.form(link.word), link.antecedent) for link in analysis.pronouns] == [("This", 0)]
    assert contents(tmp_path)["pronouns.json.gz"] != contents(SHIPPED / "paper")["pronouns.json.gz"]


def test_glove_and_bare_labels_twice_with_nothing_parsed_again(
    stories, cache, tmp_path, monkeypatch
):
    bare = [
        replace(s, pronouns=None, mentions=[replace(m, type=None, realis=None) for m in s.mentions])
        for s in stories[1:4]
    ]
    rows = zip(["raid", "attack", "mayor", "investigate"], np.eye(4), strict=True)
    glove = tmp_path / "glove.txt"
    glove.write_text("".join(f"{word} {' '.join(map(str, row))}\n" for word, row in rows))
    options = {"cache": cache, "epochs": 1, "vectors": glove, "frequencies": ["the the the"]}
    train_paper(bare, tmp_path / "first", **options)
    with monkeypatch.context() as patch:
        patch.delattr(Parser, "parse")
        train_paper(bare, tmp_path / "second", **options)
    assert contents(tmp_path / "first") == contents(tmp_path / "second")

    (analysis,) = analyse(load_model(find_model(tmp_path / "first")), [stories[1].text])
    assert analysis.sentence_vectors.shape == (5, 4)
    assert "raid" in [analysis.parse.form(word) for word in analysis.triggers.words]


def test_pronouns_alone_are_refused_before_any_work(stories, tmp_path):
    with pytest.raises(EvcorefError, match="add an event corpus"):
        train_paper([replace(stories[0], mentions=[])], tmp_path / "model", cache=tmp_path)
    assert not any(tmp_path.iterdir())
