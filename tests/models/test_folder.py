import json
import shutil

import pytest

from evcoref.errors import EvcorefError
from evcoref.models.folder import SHIPPED, find_model, write_settings


def test_the_shipped_weights_fit_a_job_upload():
    assert sum(file.stat().st_size for file in SHIPPED.rglob("*") if file.is_file()) <= 50_000_000


def test_a_fingerprint_follows_content_and_not_place(tmp_path):
    write_settings(tmp_path / "one", "joint")
    copy = shutil.copytree(tmp_path / "one", tmp_path / "two")
    assert find_model(copy).fingerprint() == find_model(tmp_path / "one").fingerprint()
    (copy / "decoder.json").write_text("{}")
    assert find_model(copy).fingerprint() != find_model(tmp_path / "one").fingerprint()


@pytest.mark.parametrize(
    ("content", "message"),
    [(json.dumps({"format_version": 99}), "newer release"), ("{", "damaged"), ("{}", "damaged")],
)
def test_unusable_settings_are_named(tmp_path, content, message):
    (tmp_path / "model.json").write_text(content)
    with pytest.raises(EvcorefError, match=message):
        find_model(tmp_path)
