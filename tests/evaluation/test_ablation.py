from evcoref.corpus import GoldDocument, GoldMention
from evcoref.evaluation.ablation import ablate, format_ablation
from evcoref.evaluation.matching import Matching
from tests.decoding.documents import make_analysis


def test_a_term_is_credited_in_its_own_row(tmp_path):
    # Only the subevent term keeps the two coordinated verbs apart.
    analysis = make_analysis(
        "A B C D", lambda i, j: 3 if i // 2 == j // 2 else -9, conjuncts={1: 0}
    )
    mentions = [GoldMention(span=(2 * i, 2 * i + 1), chain=c) for i, c in enumerate([0, 1, 2, 2])]
    gold = GoldDocument(id="", text="A B C D", annotated=[(0, 7)], mentions=mentions, pronouns=None)
    rows = ablate([Matching.of(gold, analysis)], tmp_path)
    changed = [row["system"] for row in rows if (row["muc_over_above"] or {}).get("value")]
    assert changed == ["published: + subevent"]
    [line] = (line for line in format_ablation(rows).splitlines() if changed[0] in line)
    assert line.count("+33.3 [+33.3, +33.3]") == 2
