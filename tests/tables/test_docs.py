"""The manual's queries are run as they are printed, and its columns are the schemas'."""

import re
from pathlib import Path

import duckdb
import pytest

from evcoref.tables import SCHEMAS
from tests.tables.newsroom import RECORDS, write_output

DOCS = Path(__file__).parents[2] / "docs"
OPENING, *SECTIONS = (DOCS / "queries.md").read_text(encoding="utf-8").split("\n## ")
ANSWERS = {
    "What was each article's main event?": [
        ("arrest", "Mayor detained", "arrest", "justice", "Police", "Ana Ruiz"),
        ("attack", "Rebels attack port", "attack", "conflict", "Rebels", "the port"),
        ("threat", "Navy warns crews", "warn", "contact", "Navy", "crews"),
        ("undated", None, "strike", "conflict", "Dockers", None),
    ],
    "Which kinds of event rose by month?": [("2024-02", "conflict", 3), ("2024-02", "contact", 1)],
    "Who was arrested, and by whom?": [("Ana Ruiz", "Police", "Police arrested Ana Ruiz.")],
    "Which attacks really happened, and which were only feared?": [
        ("actual", "attack", "Rebels", "the port", "Rebels attacked the port."),
        ("other", "bombing", None, None, "Traders fear a bombing."),
        ("other", "raid", "Pirates", "ships", "Pirates may raid ships."),
    ],
    "Your own fields": [("city", "justice", 1)],
}
QUESTIONS = pytest.mark.parametrize("section", SECTIONS, ids=lambda text: text.splitlines()[0])


def code(section, language):
    return re.search(rf"```{language}\n(.*?)```", section, re.DOTALL)[1]


@pytest.fixture(autouse=True)
def output(tmp_path, monkeypatch):
    # The last shard has no events, and must not trouble a reader.
    write_output(tmp_path / "out", RECORDS[:2], RECORDS[2:4], RECORDS[4:])
    monkeypatch.chdir(tmp_path)


@QUESTIONS
@pytest.mark.parametrize("zone", ["America/Lima", "Asia/Tokyo"])
def test_duckdb_answers(section, zone):
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as session:
        session.execute(f"SET TimeZone = '{zone}'")
        session.execute(code(OPENING, "sql"))
        rows = session.execute(code(section, "sql")).fetchall()
    assert rows == ANSWERS[section.splitlines()[0]]


@QUESTIONS
def test_pandas_answers(section):
    *statements, expression = code(section, "python").splitlines()
    names = {}
    exec("\n".join([code(OPENING, "python"), *statements]), names)
    frame = eval(expression, names).astype(object)
    rows = list(frame.where(frame.notna(), None).itertuples(index=False, name=None))
    assert rows == ANSWERS[section.splitlines()[0]]


@pytest.mark.parametrize("table", SCHEMAS)
def test_every_column_is_described(table):
    page = (DOCS / "tables.md").read_text(encoding="utf-8")
    section = page.split(f"## `{table}`")[1].split("\n#")[0]
    assert re.findall(r"^\| `(\w+)` \|", section, re.MULTILINE) == SCHEMAS[table].names
