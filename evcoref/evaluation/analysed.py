"""Run a model over labelled documents once, for any number of decoders to be scored on."""

from collections.abc import Sequence

from evcoref.analysis import EVENT_TYPES, REALIS, Clustering
from evcoref.corpus import GoldDocument
from evcoref.decoding import Decoder
from evcoref.evaluation.matching import Matching
from evcoref.evaluation.scoring import Scores, match_corpus, score_matched
from evcoref.models import Model, analyse
from evcoref.tbf import Nugget, format_tbf

_BATCH_DOCUMENTS = 32


def analyse_corpus(
    model: Model, documents: Sequence[GoldDocument], *, gold_mentions: bool = False
) -> list[Matching]:
    matchings = []
    for start in range(0, len(documents), _BATCH_DOCUMENTS):
        batch = documents[start : start + _BATCH_DOCUMENTS]
        spans = [[m.span for m in gold.mentions] for gold in batch] if gold_mentions else None
        matchings += match_corpus(batch, analyse(model, [gold.text for gold in batch], spans))
    return matchings


def score_decoder(matchings: Sequence[Matching], decoder: Decoder) -> Scores:
    return score_matched(matchings, [decoder(matching.analysis) for matching in matchings])


def as_tbf(matching: Matching, clustering: Clustering) -> str:
    """The predictions that are scored, for the official scorer to score too."""
    parse, triggers = matching.analysis.parse, matching.analysis.triggers
    nuggets = [
        Nugget(
            spans=[parse.span(triggers.words[index])],
            text=parse.form(triggers.words[index]),
            type=EVENT_TYPES[triggers.types[index]].capitalize(),
            realis=REALIS[triggers.realis[index]].capitalize(),
            chain=int(clustering.chains[index]),
        )
        for index in matching.scored
    ]
    return format_tbf(matching.gold.id, nuggets)
