import json
import os
import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from evcoref.display import article_html, notebook_html
from evcoref.display.layout import entries, paragraphs
from tests.display.hostile import HOSTILE, HOSTILE_RECORDS, Page, assert_harmless
from tests.tables.newsroom import ARREST, ATTACK, RECORDS

BROWSER = shutil.which("chromium") or shutil.which("google-chrome")
OFFLINE = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update",
]  # fmt: skip
CLICKS = """<script>
const views = [...document.querySelectorAll(".evcoref")];
const name = (item) => (item.querySelector("b") ?? item).textContent;
const lit = () => views.map((view) => [...view.querySelectorAll(".ev-lit")].map(name));
const click = (view, selector) => (views[view].querySelector(selector).click(), lit());
const states = [click(0, "mark"), click(1, "button:last-child"), click(0, "button")];
document.body.textContent = "STATES" + JSON.stringify(states);
</script>"""


def test_the_page_has_the_text_the_chains_and_the_link():
    page = Page(article_html(ARREST, RECORDS[0].article))
    assert "Police arrested Ana Ruiz. That stopped a vote." in page.text
    chains = [(tag, found["data-chain"]) for tag, found in page.elements if "data-chain" in found]
    assert chains == [*[("mark", n) for n in "11123"], *[("button", n) for n in "123"]]
    assert page.values("href") == ["https://example.org/arrest"]


def test_the_main_event_is_listed_before_a_longer_chain():
    attack, bombing = ATTACK.events
    events = replace(attack, is_main=False), replace(bombing, is_main=True)
    listed = entries(replace(ATTACK, events=events))
    assert [entry.event.lemma for entry in listed] == ["bombing", "attack"]


def test_paragraphs_end_at_blank_lines_of_any_spelling():
    found = paragraphs("\n\nOne\r\n \r\n\r\nTwo\nlines\n\n", [])
    assert found == [[("One", None)], [("Two\nlines", None)]]


def test_article_text_stays_text():
    assert_harmless(article_html(HOSTILE, HOSTILE_RECORDS[0].article))
    assert_harmless(notebook_html(HOSTILE))


def test_a_notebook_fragment_has_no_ids_and_styles_only_itself():
    html = notebook_html(ARREST)
    styles = re.sub(r"/\*.*?\*/", "", html.split("<style>")[1].split("</style>")[0])
    selectors = [each for rule in re.findall(r"([^{}]+)\{", styles) for each in rule.split(",")]
    assert selectors and all(each.strip().startswith(".evcoref") for each in selectors)
    assert not Page(html).values("id")


@pytest.mark.skipif(not BROWSER, reason="needs Chromium on the PATH")
def test_a_click_lights_up_one_chain_of_one_document(tmp_path):
    page = tmp_path / "two.html"
    page.write_text(notebook_html(ARREST) + notebook_html(ATTACK) + CLICKS, encoding="utf-8")
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [BROWSER, *OFFLINE, *as_root, f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom"]
    shown = subprocess.run([*command, page.as_uri()], capture_output=True, text=True, timeout=120)
    arrest, bombing = ["detained", "arrested", "That", "arrest"], ["bombing", "bombing"]
    states = json.loads(re.search(r"STATES(\[.*\])", shown.stdout)[1])
    assert states == [[arrest, []], [arrest, bombing], [[], bombing]]
