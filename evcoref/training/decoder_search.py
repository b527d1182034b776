"""Choose a model's decoder weights on development documents.

A hundred documents cannot tell close settings apart, so the search is built to be hard to fool:
the bias is read off a smoothed curve, and anything else must win in most bootstrap resamples.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np

from evcoref.corpus import GoldDocument
from evcoref.decoding.baselines import greedy
from evcoref.decoding.solver import WORK_LIMIT, solve
from evcoref.decoding.weights import LIKE_GREEDY, DecoderSettings, Weights, write_decoder_settings
from evcoref.evaluation.analysed import analyse_corpus, score_decoder
from evcoref.evaluation.matching import Matching
from evcoref.evaluation.scoring import Scores
from evcoref.models import load_model
from evcoref.models.folder import find_model

MOST_DOCUMENTS = 200
BIASES = np.arange(-1.0, 2.6, 0.25).tolist()
SHAPES = [(0.03, 0.0), (0.1, 0.0), (1.0, 0.0), (0.3, 1.0), (1.0, 1.0)]  # runner-up, distance decay
TERM_WEIGHTS = {
    "topic": (0.03, 0.1, 0.5),
    "global_chains": (0.02, 0.05, 0.15),
    "cross_chain": (0.25, 0.5),
    "distribution": (0.25, 0.5, 1.0),
    "subevent": (0.5, 2.0),
}
CONFIDENCE = 0.85
_RESAMPLES = 200

Trial = Callable[[Weights], Scores]


def search_decoder(
    model_path: Path,
    dev: Sequence[GoldDocument],
    *,
    train: Sequence[GoldDocument] = (),
    stanza: str | None = None,
    log: Callable[[str], None] = print,
) -> Weights:
    """Write `decoder.json` into a trained model's folder. `train` fits the spectral baseline."""
    documents = _searchable(dev)
    settings = DecoderSettings()
    if documents:
        model = load_model(find_model(model_path), stanza=stanza)
        weights = search_weights(analyse_corpus(model, documents), log)
        settings = replace(settings, weights=weights)
    else:
        log("decoder: no development document has mentions, so it links as greedy does")
    if fitted := _searchable(train) or documents:
        settings = replace(settings, chains_a_mention=_chains_a_mention(fitted))
    write_decoder_settings(model_path, settings)
    return settings.weights


def _searchable(documents: Sequence[GoldDocument]) -> list[GoldDocument]:
    """Document structure shows only in articles labelled throughout, so those are preferred."""
    labelled = [gold for gold in documents if gold.mentions]
    whole = [
        gold
        for gold in labelled
        if sum(end - start for start, end in gold.annotated) >= 0.95 * len(gold.text)
    ]
    chosen = whole if 4 * len(whole) >= min(len(labelled), MOST_DOCUMENTS) else labelled
    return chosen[:: len(chosen) // (MOST_DOCUMENTS + 1) + 1]


def _chains_a_mention(documents: Sequence[GoldDocument]) -> float:
    """The least-squares line through the origin."""
    mentions = np.array([len(gold.mentions) for gold in documents])
    chains = np.array([len({mention.chain for mention in gold.mentions}) for gold in documents])
    return round(float(mentions @ chains / (mentions @ mentions)), 3)


def search_weights(matchings: Sequence[Matching], log: Callable[[str], None] = print) -> Weights:
    """Weights whose MUC on these documents is no lower than greedy's."""

    @cache
    def trial(weights: Weights) -> Scores:
        decoder = partial(solve, weights=weights, work_limit=WORK_LIMIT // 100)
        return score_decoder(matchings, decoder)

    shaped = [Weights(runner_up=share, distance_decay=decay) for share, decay in SHAPES]
    best = max((_with_best_bias(trial, one) for one in shaped), key=lambda pair: pair[1])[0]
    log(f"decoder: bias {best.bias} gives MUC {trial(best).muc.f1:.1f}")
    for term, values in TERM_WEIGHTS.items():
        tried = (replace(best, **{term: value}) for value in values)
        rival = max(tried, key=lambda weights: _merit(trial(weights)))
        wins = _share_of_wins(trial(rival), trial(best))
        log(f"decoder: {term} {getattr(rival, term)} helps in {wins:.0%} of resamples")
        if wins >= CONFIDENCE:
            best = rival
    baseline = score_decoder(matchings, greedy).muc.f1
    reached = score_decoder(matchings, partial(solve, weights=best)).muc.f1
    if reached < baseline:
        best, reached = LIKE_GREEDY, baseline
    log(f"decoder: MUC {reached:.1f} against greedy's {baseline:.1f}, {len(matchings)} documents")
    return best


def _with_best_bias(trial: Trial, weights: Weights) -> tuple[Weights, float]:
    """The peak of the merit once neighbouring biases are averaged, and its height."""
    curve = [_merit(trial(replace(weights, bias=bias))) for bias in BIASES]
    smooth = np.convolve(np.pad(curve, 2, "edge"), np.array([1, 2, 3, 2, 1]) / 9, "valid")
    return replace(weights, bias=BIASES[int(smooth.argmax())]), float(smooth.max())


def _merit(scores: Scores) -> float:
    """MUC alone would reward merging everything."""
    return scores.muc.f1 + scores.average


def _share_of_wins(rival: Scores, holder: Scores) -> float:
    paired = zip(rival.resamples(_RESAMPLES), holder.resamples(_RESAMPLES), strict=True)
    return sum(_merit(one) > _merit(other) for one, other in paired) / _RESAMPLES
