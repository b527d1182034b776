import json
import shutil

import pytest
from transformers import BertConfig, BertModel, BertTokenizer

import evcoref
from evcoref.cli import main
from evcoref.corpus import read_corpus
from evcoref.models.joint.words import WordReader
from evcoref.models.wordpieces import WordPieces
from evcoref.training.corpora import read_splits
from evcoref.training.joint.examples import Labels, build_examples
from evcoref.training.joint.learner import Learner

TEXT = "A bomb exploded. The blast hurt people. It was loud."
TREE = """# text = A bomb exploded.
1\tA\ta\tDET\tDT\t_\t2\tdet\t_\t_
2\tbomb\tbomb\tNOUN\tNN\t_\t3\tnsubj\t_\t_
3\texploded\texplode\tVERB\tVBD\t_\t0\troot\t_\t_
4\t.\t.\tPUNCT\t.\t_\t3\tpunct\t_\t_
"""


def span(word):
    return {"start": TEXT.index(word), "end": TEXT.index(word) + len(word)}


def labelled(name, **more):
    kinds = [("exploded", "conflict", 0), ("blast", "conflict", 0), ("hurt", "life", 1)]
    mentions = [{**span(w), "type": kind, "realis": "actual", "chain": n} for w, kind, n in kinds]
    pronouns = [{**span("It"), "kind": "event", "antecedent": span("blast")}]
    return json.dumps(
        {"id": name, "text": TEXT, "mentions": mentions, "pronouns": pronouns, **more}
    )


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("news-train", "news-dev", "news-test"):
        (tmp_path / f"{name}.jsonl").write_text(labelled(name))
    (tmp_path / "trees.conllu").write_text(TREE)
    return tmp_path


@pytest.fixture
def train_joint(folder):
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "_", "."]
    pieces += TEXT.lower().replace(".", "").split()
    BertTokenizer(vocab={piece: n for n, piece in enumerate(pieces)}).save_pretrained("encoder")
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 4}
    config = BertConfig(vocab_size=len(pieces), intermediate_size=96, **sizes)
    BertModel(config).save_pretrained("encoder")
    corpora = "news-train.jsonl news-dev.jsonl trees.conllu"
    return f"train joint {corpora} --encoder encoder --narrow --epochs 104 --output new".split()


def test_joint_learns_from_any_encoder_and_resumes(folder, train_joint, monkeypatch):
    real_step, taken = Learner.step, []

    def stopped_once(self, *arguments):
        taken.append(self.steps)
        if len(taken) == 102:
            raise KeyboardInterrupt
        return real_step(self, *arguments)

    monkeypatch.setattr(Learner, "step", stopped_once)
    assert main(train_joint) == 130
    assert main(train_joint) == 0
    assert taken[102:] == [100, 101, 102, 103]
    assert not list(folder.glob("new.training*"))
    events = evcoref.load("new")(TEXT).events
    assert [(event.type, [mention.text for mention in event.mentions]) for event in events] == [
        ("conflict", ["exploded", "blast", "It"]),
        ("life", ["hurt"]),
    ]
    assert b"site-packages" not in (folder / "new/words.onnx").read_bytes()

    further = "train joint news-train.jsonl trees.conllu --start-from new --epochs 1 --output newer"
    assert main(further.split()) == 0
    shutil.rmtree(folder / "new")
    assert [len(event.mentions) for event in evcoref.load("newer")(TEXT).events] == [3, 1]


def test_the_shipped_model_keeps_what_it_knows_when_trained_further(folder):
    words = "train joint news-train.jsonl trees.conllu --start-from joint --epochs 1 --output new"
    assert main([*words.split(), "--learning-rate", "1e-5"]) == 0
    [event] = evcoref.load("new")("The mayor was arrested by police.").events
    assert (event.type, event.agent, event.patient) == ("justice", "police", "The mayor")


def test_paper_is_trained_with_its_decoder(folder, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder / "cache"))
    corpora = ["news-train.jsonl", "news-dev.jsonl"]
    assert main(["train", "paper", *corpora, "--epochs", "1", "--output", "new"]) == 0
    assert (folder / "new/decoder.json").is_file()
    assert evcoref.load("new")(TEXT).n_words == 13


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("joint news-test.jsonl --output new", "named as test data"),
        ("joint news-dev.jsonl --output new", "no training corpus"),
        ("joint news-train.jsonl --output new", "add a treebank"),
        ("joint news-train.jsonl missing.conllu --output new", "cannot read the treebank"),
        ("joint news-train.jsonl trees.conllu --encoder ./none --output new", "cannot load"),
        ("joint news-train.jsonl trees.conllu --start-from paper --output new", "no joint model"),
        ("joint news-train.jsonl --start-from joint --narrow --output new", "leave out"),
        ("paper news-train.jsonl --encoder bert --output new", "is for `train joint`"),
        ("paper news-train.jsonl --output .", "is in use"),
    ],
)
def test_a_mistake_is_one_line(folder, capsys, words, message):
    assert main(["train", *words.split()]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert message in line


def test_triggers_are_learnt_from_untyped_corpora_only_if_there_is_no_other(folder):
    (folder / "plain.jsonl").write_text(labelled("plain").replace('"type"', '"kind"'))
    plain, typed = (read_corpus(folder / name) for name in ("plain.jsonl", "news-train.jsonl"))
    for corpora, expected in ([plain], [True]), ([plain, typed], [False, True]):
        examples = build_examples(corpora, [], Labels([], []), WordReader(WordPieces()))
        assert [example.follows_guideline for example in examples] == expected


def test_noncommercial_text_leaves_the_treebank_too(folder):
    lines = [labelled("free"), labelled("barred", licence="CC-BY-NC-SA-4.0")]
    (folder / "mixed.jsonl").write_text("\n".join(lines))
    trees = [f"# newdoc id = {name}\n{TREE}" for name in ("free", "barred")]
    (folder / "trees.conllu").write_text("\n".join(trees))
    train, _ = read_splits([folder / "mixed.jsonl", folder / "trees.conllu"])
    usable = train.without_noncommercial()
    assert [document.id for document in (*usable.documents, *usable.treebank)] == ["free", "free"]
