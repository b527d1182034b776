"""An article whose every field tries to be something other than text."""

from html.parser import HTMLParser

from evcoref import Document, Event, Mention
from tests.tables.newsroom import record_of

MARKUP = '"></title></script><img src=x onerror=alert(1)>{{ 7 * 7 }}'
CONTROLS = "\x1b]0;title\x07\x9b2J\u202e"
TRAP = MARKUP + CONTROLS

_MENTION = Mention(
    kind="trigger", start_char=2, end_char=2 + len(TRAP), sentence=0, text=TRAP, lemma=TRAP,
    type="other", realis="actual", confidence=1.0,
)  # fmt: skip
_EVENT = Event(
    mentions=(_MENTION,), lemma=TRAP, type="other", realis="actual", agent=TRAP, patient=TRAP,
    is_main=True, context=TRAP,
)  # fmt: skip
HOSTILE = Document(text=f"😀 {TRAP}\n\n{TRAP}", events=(_EVENT,))
HOSTILE_RECORDS = [
    record_of(HOSTILE, TRAP, key="hostile", url=" JavaScript:alert(1)"),
    record_of(Document(text=TRAP, status="failed", error=TRAP), "failed"),
]


class Page(HTMLParser):
    """A page's elements and its text, as a browser would take them."""

    def __init__(self, html):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def values(self, attribute):
        return [found[attribute] for _, found in self.elements if attribute in found]


def assert_harmless(html):
    page = Page(html)
    tags = [tag for tag, _ in page.elements]
    assert MARKUP in page.text
    assert tags.count("script") == 1 and "img" not in tags and "link" not in tags
    assert not page.values("src") and not page.values("onerror")
    assert all(href.startswith(("#", "https://")) for href in page.values("href"))
    assert not set("\x1b\x07\x9b\u202e") & set(html)
