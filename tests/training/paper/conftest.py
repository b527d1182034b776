from itertools import product

import pytest

from evcoref.corpus import GoldDocument, GoldMention, GoldPronoun


def story(number, place, verb, noun):
    text = (
        f"Rebels {verb} the {place}. This angered the mayor. "
        f"Police will investigate the {noun}. The mayor owns a car. It is red."
    )

    def span(word):
        return text.index(word), text.index(word) + len(word)

    labels = [
        (f"{verb} the {place}", 0, "conflict", "actual"),
        ("investigate", 1, "justice", "other"),
        (f"{noun}.", 0, "conflict", "actual"),
    ]
    return GoldDocument(
        id=str(number),
        text=text,
        annotated=[(0, len(text))],
        mentions=[GoldMention(span=span(w), chain=c, type=t, realis=r) for w, c, t, r in labels],
        pronouns=[GoldPronoun(span=span("This"), antecedents=[span(verb)])],
    )


@pytest.fixture(scope="session")
def stories():
    events = [("attacked", "attack"), ("raided", "raid"), ("invaded", "invasion")]
    varied = product(["town", "port", "camp", "farm"], events)
    return [story(number, place, *event) for number, (place, event) in enumerate(varied)]


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("parses")
