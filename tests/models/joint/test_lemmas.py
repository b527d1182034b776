import pytest

from evcoref.models.joint.lemmas import lemma, stem


@pytest.mark.parametrize(
    "case",
    [
        "fled VBD flee", "shot VBD shoot", "shot NN shot", "Frees VBZ free", "warning VBG warn",
        "warning NN warning", "found VBD find", "found VB found", "cancelling VBG cancel",
        "livestreamed VBN livestream", "crises NNS crisis", "n’t RB not",
        "Rivers NNP rivers",
    ],
)  # fmt: skip
def test_a_lemma_follows_the_tag(case):
    form, tag, expected = case.split()
    assert lemma(form, tag) == expected


def test_a_verb_and_its_noun_share_a_stem():
    assert {stem(form) for form in ("shot", "shooting", "shoots")} == {"shoot"}


def test_a_noun_taken_for_a_comparative_keeps_its_ending():
    assert [lemma("arrest", "JJS"), lemma("murder", "JJR")] == ["arrest", "murder"]
