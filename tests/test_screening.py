import random

import pytest

from evcoref.screening import MAX_CHARACTERS, screen

ENGLISH = "The police arrested three men yesterday after a fire destroyed the town's old market. "
SPANISH = "La policía detuvo ayer a tres hombres tras el incendio del viejo mercado de la ciudad. "
OTHERS = {
    "Spanish": SPANISH,
    "Dutch": "De politie heeft gisteren drie mannen aangehouden na een brand in de oude markthal.",
    "German": "Die Polizei hat gestern nach einem Brand in der Markthalle drei Männer verhaftet.",
    "French": "La police a arrêté hier trois hommes après l'incendie du vieux marché de la ville.",
    "Russian": "Вчера полиция задержала троих мужчин после пожара, уничтожившего старый рынок.",
    "Japanese": "警察は昨日、古い市場の火事のあとで三人の男を逮捕した。",
    "Chinese": "警方昨天在旧市场发生火灾后逮捕了三名男子。",
    "Arabic": "اعتقلت الشرطة أمس ثلاثة رجال بعد حريق دمر السوق القديم في المدينة.",
}


@pytest.mark.parametrize("language", OTHERS)
def test_other_languages_are_refused_by_name(language):
    refusal = screen(OTHERS[language])
    assert (refusal.status, refusal.text) == ("not_english", OTHERS[language])
    assert language in refusal.error


@pytest.mark.parametrize(
    "text",
    [
        ENGLISH,
        ENGLISH.upper(),
        "Hola amigos",
        "12 34 56",
        "🔥🔥",
        "José María Aznar met Jacques Chirac and Gerhard Schröder in São Paulo",
        "Sitting Tongan Prime Minister Akilisi Pohiva dies aged 78",
        SPANISH * 40 + ENGLISH * 40,
        ENGLISH + "\0\x1b\x85\ud800\ufdd0\uffff\U0001fffe",
    ],
    ids=range(9),
)
def test_english_and_what_is_too_short_to_tell_pass(text):
    assert screen(text) is None


def test_an_english_opening_does_not_hide_a_long_foreign_text():
    assert screen(ENGLISH * 3 + SPANISH * 500).status == "not_english"


@pytest.mark.parametrize("text", ["", " \r\n\t", "\xa0\u200b\ufeff\0"])
def test_nothing_visible_is_empty(text):
    assert screen(text).status == "empty"


def test_the_length_limit_is_exact():
    text = (ENGLISH * 7000)[:MAX_CHARACTERS]
    assert screen(text) is None
    assert screen(text + ".").status == "too_long"


@pytest.mark.parametrize("value", [None, b"text", float("nan"), ["text"]])
def test_only_strings_are_taken(value):
    with pytest.raises(TypeError, match=f"must be a str, not {type(value).__name__}"):
        screen(value)


def test_any_code_points_get_the_same_answer_twice():
    rng = random.Random(0)
    for top in [0x100, 0x3000, 0x10000, 0x110000] * 25:
        text = "".join(chr(rng.randrange(top)) for _ in range(300))
        assert screen(text) == screen(text)
