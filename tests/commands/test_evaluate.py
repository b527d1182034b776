import json
import re

import highspy
import pytest

from evcoref.cli import main
from evcoref.corpus import read_corpus

TEXT = (
    "Bomb explodes in Lima\n\nA bomb exploded in Lima on Monday. "
    "Police arrested two men. The arrests came at night."
)
CHAINS = {"explodes": 0, "exploded": 0, "arrested": 1, "arrests": 1}


def span(word):
    return {"start": TEXT.index(word), "end": TEXT.index(word) + len(word)}


@pytest.fixture
def corpus(tmp_path):
    mentions = [span(word) | {"chain": chain} for word, chain in CHAINS.items()]
    records = [{"id": "lima", "text": TEXT, "mentions": mentions}, {"text": "", "mentions": []}]
    path = tmp_path / "corpus.jsonl"
    path.write_text("\n".join(map(json.dumps, records)))
    return path


@pytest.fixture
def evaluate(capsys):
    def run(*words, status=0):
        assert main(["evaluate", *map(str, words)]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def test_gold_mentions_are_all_found_and_unlabelled_things_are_not_reported(evaluate, corpus):
    [scores] = json.loads(evaluate(corpus, "--gold-mentions", "--decoder=lemma", "--json"))[
        "corpora"
    ]
    assert (scores["documents"], scores["mentions"]["f1"]) == (2, 100)
    assert scores["muc"] == scores["same_lemma_muc"]
    assert not {"pronouns", "type_accuracy"} & scores.keys()


def test_the_baseline_stands_beside_muc(evaluate, corpus):
    assert re.search(r"\nMUC [\d. ]+\n  same-lemma baseline [\d. ]+\n", evaluate(corpus))


def test_a_pronoun_corpus_reports_pronouns_alone(evaluate, corpus):
    pronoun = span("The") | {"kind": "event", "antecedent": span("arrested")}
    corpus.write_text(json.dumps({"text": TEXT, "pronouns": [pronoun]}))
    [scores] = json.loads(evaluate(corpus, "--json"))["corpora"]
    assert scores["pronouns"]["recall"] == 0
    assert "muc" not in scores
    assert "no labelled mentions" in evaluate(corpus, "--ablation", status=2)


def test_predictions_written_as_tbf_score_perfectly_as_gold(evaluate, corpus):
    written = corpus.with_name("system.tbf")
    evaluate(corpus, "--tbf", written)
    corpus.with_name("lima.txt").write_text(TEXT)
    corpus.with_name("2.txt").touch()
    assert len(read_corpus(written)[0].mentions) > 1
    [scores] = json.loads(evaluate(written, "--json"))["corpora"]
    assert scores["typed_mentions"]["f1"] == scores["ceaf_e"]["f1"] == 100
    assert scores["realis_accuracy"] == 100


def test_the_exported_model_is_one_that_highs_can_solve(evaluate, corpus):
    exported = corpus.with_name("lima.lp")
    evaluate(corpus, "--gold-mentions", "--weights=published", "--lp", exported, "--doc-id=lima")
    assert exported.read_text().count("eq2_") == 12
    highs = highspy.Highs()
    highs.silent()
    highs.readModel(str(exported))
    highs.run()
    assert highs.getModelStatus() == highspy.HighsModelStatus.kOptimal


def test_the_ablation_agrees_with_plain_evaluation(evaluate, corpus):
    report = json.loads(evaluate(corpus, "--with-gold-mentions", corpus, "--ablation", "--json"))
    assert [scores["gold_mentions"] for scores in report["corpora"]] == [False, True]
    rows = {row["system"]: row for row in report["corpora"][0]["systems"]}
    [plain] = json.loads(evaluate(corpus, "--weights=published", "--json"))["corpora"]
    assert len(rows) == 14
    assert rows["published: + subevent"]["average"]["value"] == plain["average"]
    assert rows["greedy"]["muc_over_greedy"] == {"value": 0, "low": 0, "high": 0}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--tbf", "corpus.jsonl"], "is one of the corpora"),
        (["--tbf", "missing/out.tbf"], "a folder that exists"),
        (["--lp", "out.lp", "--doc-id", "cusco"], "no document has the id"),
        (["--decoder", "greedy", "--weights", "published"], "belong to the ILP"),
        (["--model", "nowhere"], "no model at"),
    ],
)
def test_a_mistake_gets_one_line(evaluate, corpus, monkeypatch, words, message):
    monkeypatch.chdir(corpus.parent)
    [line] = evaluate(corpus, *words, status=2).splitlines()
    assert message in line
