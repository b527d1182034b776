from datetime import UTC, datetime

import pytest

from evcoref.readers.rows import MAX_RECORD_SIZE

TEXT = "Mill burns\n\nThe café & mill burned.\n\nNobody died."
NITF = """<nitf><head><title>Slug</title><docdata><doc-id id-string="N_20200102"/>
<date.issue norm="20200102T000000Z"/></docdata></head><body>
<body.head><hedline><hl1>Mill burns</hl1></hedline><byline>By Us</byline></body.head>
<body.content><p>The <org>café</org> &amp; mill
    burned.</p><!-- note --><media><media-caption>A photo</media-caption></media></body.content>
<body.content><p>Nobody died.</p></body.content></body></nitf>"""
G2 = """<newsItem xmlns="http://iptc.org/std/nar/2006-10-01/" guid="N_20200102">
<contentMeta><contentCreated>2020-01-01T19:00:00-05:00</contentCreated>
<headline> Mill burns</headline></contentMeta><contentSet>%s</contentSet></newsItem>"""
XHTML = "<p>The café &amp; mill burned.</p><p>Nobody died.</p>"
DOC = """<DOC id="N_20200102" type="story" >\n<HEADLINE>\nMill burns\n</HEADLINE>
<DATELINE>\nLIMA\n</DATELINE>\n<TEXT>\n<P>\nThe café &amp; mill\nburned.\n</P>
<P>\nNobody died.\n</P>\n</TEXT>\n</DOC>\n"""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xml", NITF),
        ("a.xml", '<!DOCTYPE nitf SYSTEM "nitf.dtd">' + NITF.replace("é", "&eacute;")),
        ("a.xml", ('<?xml version="1.0" encoding="ISO-8859-1"?>' + NITF).encode("latin-1")),
        ("a.xml", G2 % f"<inlineXML>{NITF}</inlineXML>"),
        ("a.xml", G2 % f"<inlineXML><html><body>{XHTML}</body></html></inlineXML>"),
        ("a.xml", G2 % f'<inlineData contenttype="text/html"><![CDATA[{XHTML}]]></inlineData>'),
        ("a.xml", G2 % "<inlineData>The café &amp; mill\nburned.\n\nNobody died.</inlineData>"),
        ("a.xml", DOC),
        ("a.sgml", DOC.replace("&amp;", "&").replace("\n", "\r\n")),
        ("a.sgml", DOC.replace("<P>\n", "").replace("</P>", "").replace("&amp;", "&AMP;")),
        ("a.sgml", DOC.replace(' id="N_20200102" type="story" >', "><DOCNO> N_20200102 </DOCNO>")),
        ("afp_eng_202001", DOC),
    ],
    ids=range(12),
)
def test_every_standard_gives_the_same_article(read, name, content):
    [found] = read(name, content, text="meant_for_other_files")
    assert (found.doc_id, found.title, found.text) == ("N_20200102", "Mill burns", TEXT)
    assert found.published == datetime(2020, 1, 2, tzinfo=UTC)


def test_many_items_up_to_a_cut(read_until_fault):
    message = "<newsMessage><itemSet>" + G2 % NITF * 50 + G2[:99]
    assert [each.text for each in read_until_fault("a.xml", message, "well-formed")] == [TEXT] * 50
    one_line = DOC.replace("\n", " ") * 200 + DOC[:99]
    assert [each.text for each in read_until_fault("a.sgml", one_line, "cut off")] == [TEXT] * 200


def test_a_broken_doc_costs_itself_alone(read):
    huge = DOC.replace("Nobody", "x" * MAX_RECORD_SIZE)
    found = read("a.sgml", DOC.replace("</DOC>", "") + huge + DOC.replace("Nobody", "1 < 2 > 0"))
    assert [article.refusal for article in found] == ["unreadable", "too_long", None]
    assert found[2].text.endswith("1 < 2 > 0 died.")


def test_entities_are_never_expanded(read, save):
    private = save("private.txt", "private words")
    for definition in (f'SYSTEM "file://{private}"', '"private words"'):
        content = f"<!DOCTYPE nitf [<!ENTITY x {definition}>]>" + NITF.replace("Nobody", "&x;")
        [found] = read("a.xml", content)
        assert (found.refusal, found.text) == ("unreadable", "")
        assert "&x;" in found.error


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xml", "<settings><a/></settings>", "no NewsML"),
        ("a.sgml", "<REUTERS></REUTERS>", "no <DOC>"),
        ("a.xml", "<nitf>" + "<p/>" * 200_001, "over the limit"),
        ("a.xml", NITF.encode("latin-1"), "well-formed"),
    ],
    ids=range(4),
)
def test_other_markup_is_refused(read_until_fault, name, content, cause):
    assert not read_until_fault(name, content, cause)
