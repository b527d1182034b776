from evcoref.analysis import PronounLink
from tests.events.brackets import document_of


def roles(event):
    return event.agent, event.patient


def test_roles_are_pooled_and_a_name_beats_a_pronoun():
    (event,) = document_of(
        "(nsubj Police) *a:arrested=arrest/VBD (obj him/PRP)",
        "(nsubj (det The) *a:arrest (nmod (case of) Lee/NNP)) shocked/VBD",
    ).events
    assert roles(event) == ("Police", "Lee")


def test_a_pronoun_beside_a_paraphrase_fills_no_role():
    (event,) = document_of(
        "(nsubj Lee/NNP) *a:died=die/VBD", "(nsubj I/PRP) *a:lost=lose/VBD (obj (det a) friend)"
    ).events
    assert roles(event) == (None, "Lee")


def test_a_name_beats_a_description():
    (event,) = document_of(
        "(nsubj:pass (det A) man) (aux:pass was) *a:held=hold/VBN",
        "(nsubj:pass Lee/NNP) (aux:pass was) *a:held=hold/VBN",
    ).events
    assert event.patient == "Lee"


def test_the_body_gives_the_phrases_and_the_context():
    (event,) = document_of(
        "(nsubj (det A) (compound traffic) officer) *a:died=die/VBD",
        headline="(nsubj Officer) *a:dies=die/VBZ",
    ).events
    assert (event.patient, event.context) == ("A traffic officer", "A traffic officer died.")


def test_a_converse_verb_does_not_swap_the_parties():
    (event,) = document_of(
        "(nsubj (det A) fund) *a:bought=buy/VBD (obj mines)",
        "(nsubj Peru/NNP) *a:sold=sell/VBD (obj them/PRP)",
    ).events
    assert (event.lemma, *roles(event)) == ("buy", "A fund", "mines")


def test_one_party_does_not_get_both_roles_from_two_mentions():
    (event,) = document_of(
        "(nsubj (compound Acme/NNP) staff) *a:moved=move/VBD",
        "(det The) *a:relocation (nmod (case of) staff)",
    ).events
    assert roles(event) == ("Acme staff", None)


def test_a_specific_word_and_type_beat_vague_ones():
    (event,) = document_of(
        "(det The) *a:incident", "(det The) *a:incident", "(det A) *a:blast@disaster"
    ).events
    assert (event.lemma, event.type, event.context) == ("blast", "disaster", "A blast.")


def test_a_verb_settles_lemma_and_realis():
    (event,) = document_of(
        "(det The) *a:resignation", "(nsubj Lee/NNP) (aux will) *a:resign/VB@personnel,other"
    ).events
    assert (event.lemma, event.realis) == ("resign", "other")


def test_a_pronoun_joins_its_antecedents_chain_and_stands_for_it():
    document = document_of(
        "(nsubj (det The) *quake@disaster) came/VBD",
        "(nsubj It/PRP) *killed=kill/VBD (obj miners)",
        pronouns=[PronounLink(word=4, antecedent=0, confidence=0.8)],
    )
    quake, killing = document.events
    pronoun = quake.mentions[1]
    assert (pronoun.kind, pronoun.text, pronoun.sentence) == ("pronoun", "It", 1)
    assert (pronoun.type, pronoun.confidence, pronoun.antecedent_start_char) == ("disaster", 0.8, 4)
    assert quake.lemma == "quake"
    assert roles(killing) == ("The quake", "miners")


def test_a_pronoun_brings_its_support_verbs_agent():
    (event,) = document_of(
        "(det An) *attack",
        "(nsubj Rebels) staged=stage/VBD (obj it/PRP)",
        pronouns=[PronounLink(word=5, antecedent=0, confidence=0.8)],
    ).events
    assert event.agent == "Rebels"
