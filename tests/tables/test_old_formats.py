"""`format-1/` is what `evcoref run` once wrote. Never write it again: add a folder a version."""

from datetime import UTC, datetime
from pathlib import Path

import pytest

from evcoref.cli import main
from evcoref.cluster.storage import locate
from evcoref.display.stored import StoredOutput
from evcoref.tables import FORMAT_VERSION

FOLDERS = [Path(__file__).parent / f"format-{n}" for n in range(1, FORMAT_VERSION + 1)]
pytestmark = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def test_its_records_are_read(folder):
    output = StoredOutput(locate(str(folder)))
    full, empty = (output.record(*found) for found in output.find("doc_id", None))
    assert full.article.published == datetime(2024, 1, 31, 23, 50, tzinfo=UTC)
    assert (full.doc_id, full.article.extra) == ("1", {"desk": "city"})
    event = full.document.main_event
    assert (event.lemma, event.agent, event.patient) == ("arrest", "Police", "the mayor")
    assert [mention.start_char for mention in event.mentions] == [7, 28, 62]
    assert (empty.document.status, empty.document.events) == ("empty", ())


def test_the_commands_open_it(folder, tmp_path, capsys):
    assert main(["show", str(folder), "--doc-id", "1"]) == 0
    assert "Police arrested[1] the mayor" in capsys.readouterr().out
    assert main(["report", str(folder), "--html", str(tmp_path / "report.html")]) == 0
    assert "Police arrest mayor" in (tmp_path / "report.html").read_text(encoding="utf-8")
