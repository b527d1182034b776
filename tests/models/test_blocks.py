import random
import textwrap

import pytest

from evcoref.models.blocks import blocks

HEADLINE = "Ferry sinks off Lombok as storm sweeps across eastern Indonesia"
PARAGRAPHS = [
    "A ferry carrying 80 people sank off Lombok on Monday, Transport Minister Budi Santoso told "
    "Radio Republik Indonesia, and Mr. Santoso asked the U.S. Navy for help.",
    "Rescuers from the National Search and Rescue Agency reached the Bali Strait on Tuesday and "
    "found 61 survivors, among them Captain Made Wirawan of West Nusa Tenggara.",
]


def pieces(text):
    return [" ".join(text[start:end].split()) for start, end in blocks(text)]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\n\n", "\r\n \r\n", "\u2029"])
def test_one_paragraph_a_line(newline):
    assert pieces(newline.join([HEADLINE, *PARAGRAPHS])) == [HEADLINE, *PARAGRAPHS]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("headline", [[], [HEADLINE]])
def test_hard_wraps_stay_whole_below_any_headline(headline, newline):
    for width in range(60, 81):
        body = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS)
        text = "\n".join([*headline, body]).replace("\n", newline)
        assert pieces(text) == [*headline, *PARAGRAPHS], width


@pytest.mark.parametrize(
    "lines",
    [
        ["Bomb explodes in Lima", "Two died."],
        ["Police move in", "The square was cleared on Monday."],
        ["Auction site cuts jobs", "eBay said on Monday that 300 would go."],
        ["Council Votes to Close Three Schools Despite Parents' Protests", "Leeds shut them."],
        ["Flood cuts off villages along the northern coast", "LIMA (AP) - A flood hit Peru."],
        ["The bill would fund:", "• new roads and", "• two bridges"],
        ["Jane Roe (D-NY)", "John Doe (R-TX)", "Mary Major (D-CA)"],
    ],
)
def test_headlines_and_list_items_stand_alone(lines):
    assert pieces("\n".join(lines)) == lines


@pytest.mark.parametrize(
    "lines",
    [
        ["The plant", "closed on", "Monday."],
        ["The strike ended after a meeting with President", "Lula on Monday."],
        ["He thanked Dr.", "Okafor for the operation."],
        [
            "The council voted on Monday to close three schools, despite a long",
            "campaign that was led by the former mayor Alice",
            "Moreno and the unions.",
        ],
    ],
)
def test_ragged_wraps_stay_whole(lines):
    assert pieces("\n".join(lines)) == [" ".join(lines)]


@pytest.mark.parametrize("space", [" ", "\n", " \t\r\n"])
def test_huge_runs_of_whitespace(space):
    run = space * 100_000
    assert pieces(f"{run}It rained.{run}\n\n{run}It stopped.{run}") == ["It rained.", "It stopped."]


def test_blocks_hold_every_visible_character_once_and_in_order():
    rng = random.Random(0)
    parts = [
        "The",
        "fire",
        "of",
        "Lima.",
        "•",
        "😀",
        " ",
        " ",
        "\n",
        "\r\n",
        "\x0c",
        "\x1c",
        "\xa0",
    ]
    for _ in range(300):
        text = "".join(rng.choices(parts, k=rng.randrange(40)))
        found = [text[start:end] for start, end in blocks(text)]
        assert all(block and block == block.strip() for block in found)
        assert "".join("".join(found).split()) == "".join(text.split())
