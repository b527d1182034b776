import numpy as np
import pytest

from evcoref.errors import EvcorefError
from evcoref.models.paper.sentences import SMOOTHING, read_word_weights
from evcoref.models.paper.vectors import WordVectors
from evcoref.training.paper.lexicon import write_frequencies, write_glove

GLOVE = "Fire 3 4\nfire 1 0\n. . . 0 2\n"


@pytest.mark.parametrize(
    "saved", [GLOVE, "\ufeff" + GLOVE.replace("\n", " \r\n") + "\r\n", "3 2\n" + GLOVE]
)
def test_glove_files_as_they_come(tmp_path, saved):
    (tmp_path / "glove").write_bytes(saved.encode())
    write_glove(tmp_path, tmp_path / "glove")
    found = WordVectors(tmp_path)(["FIRE", ". . .", "flood"])
    np.testing.assert_allclose(found, [[0.6, 0.8], [0, 1], [0, 0]], atol=0.01)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a 1 2\nb 1\n", "line 2"),
        (b"a 1 nan\n", "line 1"),
        (b"word\n", "line 1"),
        (b"", "no word vectors"),
        (b"\x1f\x8b\x08", "unpacked"),
    ],
)
def test_a_bad_glove_file_is_named(tmp_path, content, message):
    (tmp_path / "glove").write_bytes(content)
    with pytest.raises(EvcorefError, match=message):
        write_glove(tmp_path, tmp_path / "glove")


def test_common_words_weigh_little(tmp_path):
    write_frequencies(tmp_path, ["The fire, the flood", "the"])
    assert read_word_weights(tmp_path) == {"the": SMOOTHING / (SMOOTHING + 3 / 5)}
