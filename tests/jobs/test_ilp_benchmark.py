from evcoref.decoding.weights import PUBLISHED
from jobs.benchmarks.ilp import against_pulp, long_texts, whole_archive
from tests.decoding.documents import make_analysis, random_analysis


def test_the_document_nearest_to_40_mentions_is_compared():
    figures = against_pulp([random_analysis(0, 4), random_analysis(0, 7)], PUBLISHED, 1)
    assert (figures["mentions"], figures["same_objective"]) == ([7], True)


def test_documents_at_the_limit_are_counted():
    repeated = make_analysis(" ".join("A" * 210), lambda i, j: 5)
    figures = whole_archive([random_analysis(0, 4), repeated], PUBLISHED)
    assert (figures["at_limit"], figures["percent_optimal"]) == (1, 50)


def test_long_texts_have_the_lengths_they_claim():
    texts = long_texts(["It rained all day.", "Rivers rose in Peru."])
    assert len(texts["ten times the usual length"].split()) == 40
    assert len(texts["20,000 words"].split()) == 20_000
