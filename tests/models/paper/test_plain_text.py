import pytest

from evcoref.models.paper.plain_text import plain_text


def test_offsets_lead_back_through_marks_and_invisible_characters():
    text = "\ufeffA  cafe\u0301\r\nbur\xadned"
    plain = plain_text(text)
    assert str(plain) == "A café burned\n\n"
    assert [text[slice(*plain.original(*s))] for s in ((2, 6), (7, 13))] == text.split()[1:]


@pytest.mark.parametrize(
    ("piece", "ending"), [("Then Mr. Li resigned. ", "resigned. "), ("no stop ", " "), ("x", "x")]
)
def test_a_very_long_block_is_cut_at_the_best_place_it_has(piece, ending):
    text = piece * (20_000 // len(piece))
    *blocks, last, _ = str(plain_text(text)).split("\n\n")
    assert "".join(blocks) + last == text.strip()
    assert len(blocks) >= 2 and all(len(b) < 8_002 and b.endswith(ending) for b in blocks)
