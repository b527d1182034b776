from functools import partial

import numpy as np

from evcoref.corpus import GoldDocument, GoldMention
from evcoref.decoding.baselines import greedy
from evcoref.decoding.solver import solve
from evcoref.decoding.weights import LIKE_GREEDY, read_decoder_settings
from evcoref.evaluation.analysed import score_decoder
from evcoref.evaluation.matching import Matching
from evcoref.training.decoder_search import search_decoder, search_weights
from tests.decoding.documents import make_analysis


def labelled(chains, logit):
    analysis = make_analysis("\n".join("A" * len(chains)), logit)
    mentions = [GoldMention(span=(2 * i, 2 * i + 1), chain=c) for i, c in enumerate(chains)]
    text = analysis.parse.text
    gold = GoldDocument(
        id="", text=text, annotated=[(0, len(text))], mentions=mentions, pronouns=None
    )
    return Matching.of(gold, analysis)


def noisy(seed, offset, noise):
    rng = np.random.default_rng(seed)
    chains = rng.integers(4, size=7).tolist()
    return labelled(chains, lambda i, j: rng.normal(offset + 3 * (chains[i] == chains[j]), noise))


def muc(matchings, decoder):
    return score_decoder(matchings, decoder).muc.f1


def test_a_timid_scorer_is_corrected_and_the_gain_holds_on_other_documents():
    dev, held_out = ([noisy(seed + start, -3.5, 0.4) for seed in range(5)] for start in (0, 9))
    weights = search_weights(dev, log=len)
    assert weights.bias > 1
    assert muc(held_out, partial(solve, weights=weights)) > muc(held_out, greedy) + 20


def test_the_result_is_never_worse_than_greedy():
    # Only neighbours look alike, so any weight on the other pairs breaks the chain.
    dev = [labelled([0] * 12, lambda i, j: 0.1 if j - i == 1 else -13)]
    assert muc(dev, partial(solve, weights=search_weights(dev, log=len))) == 100


def test_without_dev_mentions_the_decoder_is_greedy_and_spectral_is_still_fitted(tmp_path):
    train = [labelled([0, 0, 1, 1], lambda i, j: 0).gold]
    search_decoder(tmp_path, [], train=train, log=len)
    settings = read_decoder_settings(tmp_path)
    assert (settings.weights, settings.chains_a_mention) == (LIKE_GREEDY, 0.5)
