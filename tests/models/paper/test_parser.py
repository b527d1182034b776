import random
import unicodedata

import numpy as np
import pytest

from evcoref.models.paper.parser import MOST_WORDS_A_SENTENCE
from evcoref.models.paper.syntax import head_words, plain_form, sentence_words

STORY = (
    "Café fire kills two\n\nThe owner didn't escape, and Zoë's dog died in the\nfire. Police came."
)


def forms(parse):
    return [plain_form(parse, word) for word in range(len(parse.lemmas))]


def test_words_slice_the_text_through_contractions(parser):
    parse = parser.parse(STORY)
    assert forms(parse)[4:13] == ["The", "owner", "did", "n't", "escape", ",", "and", "Zoë", "'s"]
    died = forms(parse).index("died")
    assert (parse.lemmas[died], parse.upos[died]) == ("die", "VERB")
    assert (parse.relations[died - 1], parse.heads[died - 1]) == ("nsubj", died)


def test_a_headline_is_a_sentence_and_a_wrapped_one_stays_whole(parser):
    parse = parser.parse(STORY)
    assert np.bincount(parse.sentences).tolist() == [4, 15, 3]


@pytest.mark.parametrize(
    "saved",
    [
        STORY.replace("\n", "\r\n"),
        unicodedata.normalize("NFD", STORY),
        "\ufeff" + STORY.replace("escape", "es\xadcape").replace("Police ", "Police\xa0\u200b"),
        STORY.replace(" ", "  ") + "\n\n\n",
    ],
)
def test_how_a_text_was_saved_changes_nothing(parser, saved):
    clean, parse = parser.parse(STORY), parser.parse(saved)
    assert forms(parse) == forms(clean)
    assert (parse.lemmas, parse.heads.tolist()) == (clean.lemmas, clean.heads.tolist())


def test_every_visible_character_is_in_exactly_one_word(parser):
    words = ["won't", "gonna", "e\u0301", "İ", "x" * 300, "http://example.org/a?b=c", "<PAD>"]
    pieces = [*words, "👩\u200d🚒", "\r\n", "\n\n", *"🔥.(  \x00\x97\u2028\ufffd"]
    generator = random.Random(0)
    for _ in range(12):
        text = "".join(generator.choices(pieces, k=14))
        parse = parser.parse(text)
        covered = [at for word in range(len(parse.lemmas)) for at in range(*parse.span(word))]
        visible = {at for at, c in enumerate(text) if unicodedata.category(c)[0] in "LNPS"}
        assert covered == sorted(set(covered)) and visible <= set(covered)
        attached = parse.heads >= 0
        assert (parse.sentences[parse.heads[attached]] == parse.sentences[attached]).all()


def test_a_sentence_without_an_end_is_cut(parser):
    parse = parser.parse("red fox and grey dog and " * 45)
    assert len(parse.lemmas) == 270
    assert np.bincount(parse.sentences).max() <= MOST_WORDS_A_SENTENCE


@pytest.mark.parametrize("text", ["", " \n", "\u200b\x00"])
def test_a_text_without_words(parser, text):
    assert parser.parse(text).n_sentences == 0


def test_a_span_stands_for_its_syntactic_head(parser):
    text = "The emergency landing of the jet shocked everyone."
    parse = parser.parse(text)
    spans = [(0, 32), (4, 21), (33, 40), (3, 4)]
    heads = head_words(parse, spans)
    assert [parse.form(word) for word in heads[1:3]] == ["landing", "shocked"]
    assert heads[0] not in (heads[1], None) and heads[3] is None
    assert sentence_words(parse, 0) == range(9)
