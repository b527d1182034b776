import pytest

from evcoref.decoding import load_decoder
from evcoref.decoding.weights import PUBLISHED, DecoderSettings, Weights, write_decoder_settings
from evcoref.errors import EvcorefError
from tests.decoding.documents import make_analysis


def test_the_stored_weights_decide_unless_others_are_given(tmp_path):
    analysis = make_analysis("A B", lambda i, j: -1)
    assert load_decoder(tmp_path)(analysis).chains.tolist() == [0, 1]
    write_decoder_settings(tmp_path, DecoderSettings(weights=Weights(bias=2)))
    assert load_decoder(tmp_path)(analysis).chains.tolist() == [0, 0]
    assert load_decoder(tmp_path, weights=PUBLISHED)(analysis).chains.tolist() == [0, 1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"format_version": 99}', "newer release"),
        ("{", "damaged"),
        ('{"format_version": 1, "weights": {"topic": -1}}', "topic cannot be -1"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(tmp_path, content, message):
    (tmp_path / "decoder.json").write_text(content)
    with pytest.raises(EvcorefError, match=message):
        load_decoder(tmp_path)
