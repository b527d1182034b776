import random

import numpy as np
import pytest
import torch

from evcoref.decoding.baselines import greedy
from evcoref.models import analyse, load_model
from evcoref.models.folder import find_model, read_settings
from evcoref.models.joint.inference import Inference, Thresholds
from evcoref.models.joint.torch_backend import TorchBackend
from evcoref.models.joint.words import MOST_WORDS_A_SENTENCE
from evcoref.models.pairs import ALL_PAIRS_UP_TO
from evcoref.models.wordpieces import WordPieces

ODDITIES = [
    "It", "that", "exploded", "the blast", "killed", "didn't", ".", "!!", "\r\n", "\n\n", " ", " ",
    "😀", "e\u0301", "\ud83d", "\u200b", "\0", '"', "x" * 300, "3.5", "中文", "[SEP]", "\u2028",
]  # fmt: skip


@pytest.fixture(scope="module")
def model():
    return load_model(find_model("joint"))


@pytest.fixture(scope="module")
def on_torch():
    """The GPU's code path, on the CPU."""
    path = find_model("joint").path
    settings = read_settings(path)
    backend = TorchBackend(path, settings, "cpu")
    return Inference(backend, WordPieces(), Thresholds(**settings["thresholds"]))


def test_the_parse_of_a_plain_sentence(model):
    [analysis] = analyse(model, ["The mayor was shot by two men."])
    parse = analysis.parse
    assert parse.lemmas == ["the", "mayor", "be", "shoot", "by", "two", "man", "."]
    assert parse.heads.tolist() == [1, 3, 3, -1, 6, 6, 3, 3]
    assert (parse.relations[1], parse.relations[6]) == ("nsubj:pass", "obl:agent")
    assert analysis.triggers.words.tolist() == [3]


@pytest.mark.parametrize("seed", range(40))
def test_any_text_is_covered_by_its_words(model, seed):
    rng = random.Random(seed)
    text = "".join(rng.choices(ODDITIES, k=rng.randrange(40)))
    [analysis] = analyse(model, [text])
    parse = analysis.parse
    assert "".join(map(parse.form, range(len(parse.starts)))) == "".join(text.split())
    assert np.count_nonzero(parse.heads < 0) == len(analysis.sentence_vectors) == parse.n_sentences
    assert np.isfinite(analysis.pairs.logits).all()


def test_text_with_no_full_stops_is_cut_into_sentences(model):
    [analysis] = analyse(model, ["rebels attacked the town and " * 150])
    assert np.bincount(analysis.parse.sentences).max() == MOST_WORDS_A_SENTENCE
    assert analysis.triggers.words[-1] > 700


def test_a_long_article_is_read_to_its_end_with_chains_across_windows(model, sample_texts):
    filler = " ".join(f"Team {number} won, and the coach resigned." for number in range(120))
    text = f"An earthquake struck Lima on Monday.\n\n{filler}\n\nMonday's earthquake shook Lima."
    [analysis] = analyse(model, [text])
    words = analysis.triggers.words
    first, last = [n for n, word in enumerate(words) if analysis.parse.form(word) == "earthquake"]
    assert len(words) > ALL_PAIRS_UP_TO
    assert greedy(analysis).chains[first] == greedy(analysis).chains[last]


def test_a_text_gets_the_same_scores_alone_and_in_a_batch(model, sample_texts):
    texts = [*sample_texts, "It fell. That hurt, and this is it. " * 150]
    for text, together in zip(texts, analyse(model, texts), strict=True):
        [alone] = analyse(model, [text])
        assert alone.pronouns == together.pronouns
        assert alone.pairs.logits.tolist() == together.pairs.logits.tolist()


def test_given_mentions_are_the_only_triggers(model):
    text = "The jet made an emergency landing. Police arrested the pilot."
    phrase, word = (16, 33), (26, 33)
    [analysis] = analyse(model, [text], [[phrase, word, (55, 60)]])
    assert [analysis.parse.form(word) for word in analysis.triggers.words] == ["landing", "pilot"]


def test_the_torch_runtime_agrees_with_onnx_on_a_padded_batch(model, on_torch, sample_texts):
    texts = [*sample_texts, "He died.", "Yes"]
    expected = analyse(model, texts)
    spans = [[one.parse.span(word) for word in one.triggers.words] for one in expected]
    batch = list(map(model.prepare, texts, spans))
    for words, found, wanted in zip(batch, on_torch(batch), expected, strict=True):
        assert (model.finish(words, found).parse.heads == wanted.parse.heads).mean() > 0.93
        odds = [1 / (1 + np.exp(-pairs.logits)) for pairs in (found.pairs, wanted.pairs)]
        assert np.abs(odds[0] - odds[1]).max(initial=0) < 0.25
        [alone] = on_torch([words])
        np.testing.assert_allclose(alone.pairs.logits, found.pairs.logits, atol=0.02)


def test_running_out_of_memory_halves_the_batch(on_torch):
    def fits_two(batch):
        if len(batch) > 2 or "huge" in batch:
            raise torch.OutOfMemoryError
        return batch

    backend = on_torch.backend
    assert backend.halving(fits_two, list(range(7))) == list(range(7))
    assert backend.words_a_call < TorchBackend.words_a_call
    with pytest.raises(torch.OutOfMemoryError):
        backend.halving(fits_two, ["huge"])
    assert backend.words_a_call > 0
