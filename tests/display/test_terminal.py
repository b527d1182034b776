import re

from evcoref.display import terminal_text
from tests.display.hostile import HOSTILE
from tests.tables.newsroom import ARREST, REFUSED


def test_chains_are_numbered_in_the_text_and_listed():
    assert terminal_text(ARREST, colour=False).splitlines() == [
        "Mayor detained[1]",
        "",
        "Police arrested[1] Ana Ruiz. That[1] stopped a vote.",
        "",
        "[1] arrest (justice, actual)  main event",
        "    mentions: detained, arrested, That",
        "    agent: Police",
        "    patient: Ana Ruiz",
        "",
        "Mentioned once:",
        "    stop (other, actual); agent: That; patient: a vote",
        "    vote (government, other)",
    ]


def test_colour_adds_nothing_but_colour():
    coloured = terminal_text(ARREST, colour=True)
    assert "\x1b[1;31mdetained[1]\x1b[0m" in coloured and "\x1b[1;31mThat[1]\x1b[0m" in coloured
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured) == terminal_text(ARREST, colour=False)


def test_control_characters_are_spelled_out():
    shown = terminal_text(HOSTILE, colour=False)
    assert r"\x1b]0;title\x07\x9b2J\u202e" in shown
    assert shown.replace("\n", "").isprintable()


def test_a_refusal_is_explained():
    shown = terminal_text(REFUSED, colour=False)
    assert shown.endswith("No events: the status is not_english. the text is in Spanish")
