import pytest

from tests.events.brackets import document_of

OBJECTS = {
    "at least": (
        "(nummod (advmod (case at) least/JJS) 20) people (nmod (case in) Lima/NNP)",
        "at least 20 people",
    ),
    "of": ("(det the) mayor (nmod (case of) Lima/NNP)", "the mayor of Lima"),
    "of a year": ("(det the) class (nmod (case of) 1999/CD)", "the class"),
    "clause": ("(det a) man (acl:relcl (nsubj who/WP) ran/VBD)", "a man"),
    "name beside": ("(det the) mayor (appos (punct ,) Ana/NNP (flat Ruiz))", "the mayor, Ana Ruiz"),
    "aside": ("Ana/NNP (flat Ruiz) (appos (punct ,) (det a) lawyer)", "Ana Ruiz"),
    "name after": ("(det the) bomber (nmod Ana/NNP (flat Ruiz))", "the bomber Ana Ruiz"),
    "false list": ("protests (conj (cc but) (case over) (det a) town)", "protests"),
    "list": ("Ana/NNP (conj (punct ,) Bo/NNP) (conj (cc and) Cy/NNP)", "Ana, Bo and Cy"),
}  # fmt: skip


@pytest.mark.parametrize(("tree", "expected"), OBJECTS.values(), ids=OBJECTS)
def test_a_phrase_is_tidy(tree, expected):
    (event,) = document_of(f"(nsubj Police) *held/VBD (obj {tree})").events
    assert event.patient == expected


def test_a_name_that_hangs_on_the_verb_is_kept():
    tree = "(nsubj Police) *held/VBD (obj (det a) clerk) (punct ,) (nsubj Ana/NNP (flat Ruiz))"
    assert document_of(tree).events[0].patient == "a clerk, Ana Ruiz"


def test_a_hyphenated_word_stays_whole():
    (event,) = document_of("(nsubj Peru/NNP) *won/VBD (obj shoot) (punct -) (obl out)").events
    assert event.patient == "shoot-out"


def test_a_surname_becomes_the_full_name_only_if_it_has_one_bearer():
    ana, bo = "(nsubj Ana/NNP (flat Ruiz)) spoke/VBD", "(nsubj Bo/NNP (flat Ruiz)) spoke/VBD"
    held = "(nsubj Police) *held/VBD (obj Ruiz/NNP)"
    assert document_of(ana, held).events[0].patient == "Ana Ruiz"
    assert document_of(ana, bo, held).events[0].patient == "Ruiz"


def test_quotes_from_an_endless_sentence_are_short():
    crowd = "Ana/NNP " + "(conj (cc and) Bo/NNP) " * 2000
    (event,) = document_of(f"(nsubj {crowd}) *met/VBD (obj {'x' * 5000}) (obl {crowd})").events
    assert event.agent == "Ana" + " and Bo" * 7
    assert len(event.patient) == 200
    assert event.context.startswith("… ") and event.context.endswith("Bo met …")
    assert len(event.context) <= 1000
