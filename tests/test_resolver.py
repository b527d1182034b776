import itertools
import subprocess
import sys

import pytest

import evcoref


def chains(document):
    return [{mention.text for mention in event.mentions} for event in document.events]


def test_differently_worded_mentions_form_a_chain(default_resolver, sample_texts):
    document = default_resolver(sample_texts[0])
    assert any({"Explosion", "exploded", "blast"} <= chain for chain in chains(document))
    assert any({"kills", "killing"} <= chain for chain in chains(document))
    assert document.main_event in document.events


@pytest.mark.parametrize(
    ("text", "pronoun", "antecedent"),
    [
        ("The plant closed. That cost 300 jobs.", "That", "closed"),
        ("The quake struck at dawn. It was felt in Lima.", "It", "quake"),
    ],
)
def test_an_event_pronoun_joins_its_antecedent(default_resolver, text, pronoun, antecedent):
    mentions = [m for event in default_resolver(text).events for m in event.mentions]
    [found] = [mention for mention in mentions if mention.kind == "pronoun"]
    assert (found.text, found.antecedent_start_char) == (pronoun, text.index(antecedent))


def test_other_pronouns_are_left_alone(default_resolver):
    text = "The company said that it will buy this building. It is unclear whether it can pay."
    assert {m.kind for event in default_resolver(text).events for m in event.mentions} == {
        "trigger"
    }


def test_pipe_keeps_order_and_ignores_the_batch(default_resolver, sample_texts):
    texts = [sample_texts[0], "", *sample_texts[1:], "Ok."]
    documents = list(default_resolver.pipe(texts, batch_size=3))
    assert documents == [default_resolver(text) for text in texts]
    assert [document.status for document in documents] == ["ok", "empty", "ok", "ok", "ok"]


def test_pipe_streams_an_endless_input(default_resolver):
    endless = (f"Police arrested {number} people." for number in itertools.count())
    assert next(default_resolver.pipe(endless)).text == "Police arrested 0 people."


def test_pipe_refuses_a_lone_string_and_an_empty_batch(default_resolver):
    with pytest.raises(TypeError, match="one text"):
        default_resolver.pipe("Police arrested the mayor.")
    with pytest.raises(ValueError, match="batch_size"):
        default_resolver.pipe(["Police arrested the mayor."], batch_size=0)


def test_a_document_shows_itself_in_a_notebook(default_resolver):
    html = default_resolver("Police arrested <b>the mayor</b>.")._repr_html_()
    assert "arrested" in html
    assert "<b>the mayor" not in html


def test_the_default_model_imports_no_heavy_library():
    program = (
        "import sys, evcoref; evcoref.load()('A bomb exploded. The blast hurt nobody.');"
        "print(sorted({'ray', 'torch', 'stanza', 'transformers', 'pulp'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"


def test_an_unknown_model_says_what_to_give(tmp_path):
    with pytest.raises(evcoref.EvcorefError, match="give joint, paper"):
        evcoref.load(tmp_path)


def test_stanza_is_refused_for_a_model_that_does_not_use_it():
    with pytest.raises(evcoref.EvcorefError, match="paper"):
        evcoref.load(stanza="official")
