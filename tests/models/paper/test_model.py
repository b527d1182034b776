import json
import pickle
import subprocess
import sys
from dataclasses import asdict

import numpy as np
import pytest
from sklearn.decomposition import TruncatedSVD
from sklearn.preprocessing import normalize

from evcoref.analysis import EVENT_TYPES, REALIS
from evcoref.models import analyse
from evcoref.models.folder import SHIPPED
from evcoref.models.paper.vectors import WordVectors

ATTACK = (
    "Bomb attack kills five in Lima\n\nA bomb attack killed five people in Lima on Monday. "
    "Police arrested two men after the attack. The president will visit the city next week."
)
CLOSURE = "The plant closed. That cost 300 jobs."


def trigger_forms(analysis):
    return [analysis.parse.form(word) for word in analysis.triggers.words]


def links(analysis):
    forms = trigger_forms(analysis)
    return [(analysis.parse.form(link.word), forms[link.antecedent]) for link in analysis.pronouns]


def test_mentions_have_types_and_realis(model):
    (analysis,) = analyse(model, [ATTACK])
    triggers, forms = analysis.triggers, trigger_forms(analysis)
    assert forms == ["attack", "kills", "attack", "killed", "arrested", "attack", "visit"]
    assert [EVENT_TYPES[n] for n in triggers.types[2:5]] == ["conflict", "life", "justice"]
    assert [REALIS[n] for n in triggers.realis[[4, 6]]] == ["actual", "other"]


def test_mentions_of_one_event_score_highest(model):
    (analysis,) = analyse(model, [ATTACK])
    pairs = analysis.pairs
    linked = {
        (a, b) for a, b, s in zip(pairs.first, pairs.second, pairs.logits, strict=True) if s > 0
    }
    assert len(pairs.logits) == 21
    assert {(0, 2), (1, 3)} <= linked <= {(0, 2), (1, 3), (0, 5), (2, 5)}


def test_sentence_vectors_are_weighted_means_less_their_first_component(model):
    sentences = ["the bomb killed five", "police arrested the man", "the city mourned", "men left"]
    (analysis,) = analyse(model, ["\n\n".join(sentences)])
    counted = json.loads((SHIPPED / "paper" / "frequencies.json").read_bytes())
    vectors = WordVectors(SHIPPED / "paper")

    def mean(words):
        shares = np.array([counted["counts"].get(word, 0) for word in words]) / counted["total"]
        return (1e-5 / (1e-5 + shares[:, None]) * vectors(words)).mean(axis=0)

    means = np.array([mean(sentence.split()) for sentence in sentences])
    first = TruncatedSVD(1, random_state=0).fit(means).components_
    expected = normalize(means - means @ first.T @ first)
    np.testing.assert_allclose(analysis.sentence_vectors, expected, atol=1e-5)


@pytest.mark.parametrize("text", ["Rebels attacked.", "Rebels attacked. Rebels attacked.", "", "?"])
def test_nothing_is_left_of_sentences_that_are_all_alike(model, text):
    (analysis,) = analyse(model, [text])
    assert len(analysis.sentence_vectors) == analysis.parse.n_sentences
    assert not analysis.sentence_vectors.any()


def test_a_result_is_the_same_to_the_bit_in_any_batch(model):
    texts = [ATTACK, "", CLOSURE, "Markets fell, traders sold and banks failed. " * 9]
    together = analyse(model, texts)
    for text, analysis in zip(texts, together, strict=True):
        np.testing.assert_equal(asdict(analysis), asdict(analyse(model, [text])[0]))


def test_an_event_pronoun_is_linked_and_others_are_left(model):
    other = "The firm bought a truck. It is red. It seems that the driver likes this truck."
    assert list(map(links, analyse(model, [CLOSURE, other]))) == [[("That", "closed")], []]


def test_an_antecedent_that_was_no_mention_becomes_one(model):
    state = "The family owns the land."
    alone, referred = analyse(model, [state, f"{state} This caused a dispute."])
    assert trigger_forms(alone) == []
    assert links(referred) == [("This", "owns")]


def test_given_mentions_are_the_only_triggers(model):
    analyses = analyse(model, [CLOSURE] * 3, [[(0, 16), (27, 36)], [(0, 9)], []])
    assert list(map(trigger_forms, analyses)) == [["closed", "jobs"], ["plant"], []]
    assert list(map(links, analyses)) == [[("That", "closed")], [], []]


def test_what_passes_between_the_steps_pickles(model):
    prepared = pickle.loads(pickle.dumps(model.prepare(CLOSURE)))
    (inferred,) = pickle.loads(pickle.dumps(model.infer([prepared])))
    assert "closed" in trigger_forms(model.finish(prepared, inferred))


def test_the_driver_and_prepare_import_no_torch():
    code = """import sys
from evcoref.models import load_model
from evcoref.models.folder import find_model
from evcoref.models.paper.stanza_models import prepare_stanza, stanza_fingerprint
stanza_fingerprint(prepare_stanza(None))
load_model(find_model("paper")).prepare("Text.")
sys.exit("torch" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_weights_stay_small():
    assert sum(file.stat().st_size for file in (SHIPPED / "paper").iterdir()) <= 3_500_000
