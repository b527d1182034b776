import json

from evcoref.cli import main

TREE = """# text = Police arrested the mayor.
1\tPolice\tpolice\tNOUN\tNNS\t_\t2\tnsubj:odd\t_\t_
2\tarrested\tarrest\tVERB\tVBD\t_\t0\troot\t_\t_
3\tthe\tthe\tDET\tDT\t_\t4\tamod\t_\t_
4\tmayor\tmayor\tNOUN\tNN\t_\t2\tobj\t_\t_
5\t.\t.\tPUNCT\t.\t_\t4\tpunct\t_\t_
"""


def test_a_wrong_head_costs_both_scores_and_a_wrong_relation_one(tmp_path, capsys):
    (tmp_path / "trees.conllu").write_text(TREE, newline="\r\n")
    assert main(["evaluate", str(tmp_path / "trees.conllu"), "--json"]) == 0
    [corpus] = json.loads(capsys.readouterr().out)["corpora"]
    assert [corpus["parses"][name] for name in ("words", "UPOS", "UAS", "LAS")] == [
        100,
        100,
        80,
        60,
    ]
