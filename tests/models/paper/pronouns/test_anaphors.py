import pytest

from evcoref.models.paper.pronouns.anaphors import MOST_COMPETITORS, find_anaphors
from evcoref.models.paper.pronouns.discourse import read_discourses


def candidates(parser, text):
    parse = parser.parse(text)
    return [
        (parse.form(anaphor.word), [parse.form(c.head) for c in anaphor.candidates])
        for anaphor in find_anaphors(parse)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "The plant closed, and that cost 300 jobs.",
        "The plant closed and that angered the unions.",
        "The plant closed but that did not end the crisis.",
        "The plant closed, so that was the end.",
    ],
)
def test_a_pronoun_after_a_conjunction_is_found(parser, text):
    assert candidates(parser, text) == [("that", ["closed"])]


@pytest.mark.parametrize(
    "text",
    [
        "He said that the plant closed and that workers left.",
        "They bought a plant that closed last year.",
        "They closed this plant and that mine.",
    ],
)
def test_conjunctions_relatives_and_determiners_are_no_pronouns(parser, text):
    assert candidates(parser, text) == []


def test_candidates_are_the_predicates_of_the_window(parser):
    text = (
        "Rain fell. The road was unsafe. The driver (who later resigned) stopped and waited. "
        "The firm denied this."
    )
    assert candidates(parser, text) == [("this", ["stopped", "unsafe"])]


def test_candidates_are_bounded(parser):
    [(_, found)] = candidates(parser, "Men came, women left, " * 10 + "dogs barked. This hurt us.")
    assert len(found) == MOST_COMPETITORS


def test_constituents_are_parsed_only_for_windows(parser):
    parse = parser.parse("Rain fell. Men came. Dogs ran. Prices rose. That hurt sales. Banks sank.")
    asked = []

    def constituents(sentences):
        asked.extend(sentence[0][0] for sentence in sentences)
        return parser.constituents(sentences)

    (discourse,) = read_discourses([parse], constituents)
    assert asked == ["Dogs", "Prices", "That"]
    assert [branch[-1][1] for branch in discourse.forest.values()] == parse.xpos[6:16]
