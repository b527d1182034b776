from tests.events.brackets import document_of


def test_the_headlines_event_beats_a_longer_chain_in_the_background():
    document = document_of(
        "(nsubj Lee/NNP) *a:quit/VBD",
        *["(det The) *b:war"] * 5,
        headline="(nsubj Minister) *a:resigns=resign/VBZ",
    )
    assert [event.is_main for event in document.events] == [True, False]


def test_what_is_said_beats_the_saying():
    document = document_of(
        "(nsubj Police) *a:said=say/VBD (ccomp (nsubj Lee/NNP) *b:fled=flee/VBD)",
        headline="(nsubj Police) *a:say/VBP (ccomp (nsubj suspect) *b:fled=flee/VBD)",
    )
    assert document.main_event.lemma == "flee"


def test_among_headline_events_the_one_that_the_article_follows_wins():
    document = document_of(
        "(nsubj (det A) *a:fire) *b:killed=kill/VBD (obj six/CD)",
        *["(det The) *a:blaze"] * 2,
        headline="(nsubj *a:Fire) *b:kills=kill/VBZ (obj six/CD)",
    )
    assert document.main_event.mentions[0].text == "Fire"


def test_a_text_with_no_events_has_no_main_event():
    for document in (document_of(), document_of("(nsubj Lima/NNP) (cop is) large/JJ")):
        assert (document.status, document.events, document.main_event) == ("ok", (), None)


def test_what_is_announced_beats_the_announcing():
    document = document_of(
        "(nsubj Peru/NNP) *a:announced=announce/VBD (ccomp (nsubj it/PRP) (aux will) *b:leave/VB)",
        "(nsubj It/PRP) *a:announced=announce/VBD (ccomp (nsubj talks) failed/VBD)",
        headline="(ccomp (nsubj Peru/NNP) (mark to) *b:leave/VB) (nsubj Lee) *a:announce/VBZ",
    )
    assert document.main_event.lemma == "leave"
