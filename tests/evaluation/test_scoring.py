import numpy as np
import pytest

from evcoref.analysis import Clustering, PronounLink
from evcoref.corpus import GoldDocument, GoldMention, GoldPronoun
from evcoref.evaluation.scoring import score_corpus
from tests.decoding.documents import make_analysis

TEXT = "rebels ATTACKED and TOOK OVER\nthe RAID ENDED\nit hurt"


def span(words):
    return TEXT.index(words), TEXT.index(words) + len(words)


def gold(*mentions, annotated=((0, 99),), pronouns=None):
    return GoldDocument(id="", text=TEXT, annotated=annotated, mentions=mentions, pronouns=pronouns)


def mention(words, chain, **labels):
    return GoldMention(span=span(words), chain=chain, **labels)


def score(*documents, chains=(0, 1, 2, 0, 3), pronouns=()):
    analyses = [make_analysis(TEXT, pronouns=pronouns)] * len(documents)
    clustering = Clustering(chains=np.array(chains), optimal=True)
    return score_corpus(documents, analyses, [clustering] * len(documents))


def test_a_phrase_is_matched_by_one_word_only():
    scores = score(gold(mention("ATTACKED", 7), mention("TOOK OVER", 3), mention("RAID", 7)))
    assert (scores.mentions.precision, scores.mentions.recall) == (60, 100)
    assert scores.muc.f1 == 100


def test_a_discontinuous_mention_matches_its_pieces_and_not_the_gap():
    found = GoldMention(span=span("rebels"), further_spans=[span("TOOK")], chain=0)
    missed = GoldMention(span=span("the"), further_spans=[span("hurt")], chain=1)
    assert score(gold(found, missed)).mentions.recall == 50


def test_predictions_outside_the_annotated_stretches_are_dropped():
    scores = score(gold(mention("ATTACKED", 0), annotated=[span("rebels ATTACKED")]))
    assert scores.mentions.f1 == scores.b_cubed.f1 == 100
    assert scores.counts("muc").predicted == 0


def test_labels_are_compared_on_matched_mentions():
    scores = score(
        gold(
            mention("ATTACKED", 0, type="conflict", realis="actual"),
            mention("RAID", 0, type="crime", realis="actual"),
            mention("hurt", 1, type="life", realis="other"),
        )
    )
    assert (scores.type_accuracy, scores.realis_accuracy) == (50, 100)
    assert scores.typed_mentions.f1 == pytest.approx(25)


@pytest.mark.parametrize(("antecedent", "f1"), [(3, 100), (0, 100), (4, 0)])
def test_any_antecedent_in_the_right_chain_counts(antecedent, f1):
    pronoun = GoldPronoun(span=span("it"), antecedents=[span("RAID")])
    mentions = mention("ATTACKED", 0), mention("RAID", 0), mention("ENDED", 1)
    link = PronounLink(word=8, antecedent=antecedent, confidence=1)
    assert score(gold(*mentions, pronouns=[pronoun]), pronouns=[link]).pronouns.f1 == f1


def test_a_pronoun_corpus_accepts_either_antecedent_and_scores_no_mention():
    pronoun = GoldPronoun(span=span("it"), antecedents=[span("TOOK"), span("OVER")])
    links = [PronounLink(word=word, antecedent=2, confidence=1) for word in (5, 8)]
    scores = score(gold(annotated=[], pronouns=[pronoun]), pronouns=links)
    assert (scores.pronouns.precision, scores.pronouns.recall) == (50, 100)
    assert scores.counts("mentions").predicted == 0


def test_counts_are_summed_over_documents_and_resampled_by_document():
    right = gold(mention("ATTACKED", 0), mention("RAID", 0))
    wrong = gold(*(mention(word, 0) for word in ("TOOK", "OVER", "RAID", "ENDED")))
    scores = score(right, wrong)
    assert scores.muc.recall == 25
    assert {sample.muc.recall for sample in scores.resamples(50)} == {0, 25, 100}
