import gzip

import pytest
from stanza.models.constituency.tree_reader import read_trees

from evcoref.errors import EvcorefError
from evcoref.training.stanza.constituency import brackets
from evcoref.training.stanza.data import write_training_files


def sentence(document, word):
    return (
        f"# newdoc id = {document}\n# sent_id = {document}-1\n# text = {word}\n"
        f"1\t{word}\t{word}\tVERB\tVB\t_\t0\troot\t0:root\tEntity=x|SpaceAfter=No\n"
        "1.1\tgap\t_\t_\t_\t_\t_\t_\t_\t_\n\n"
    )


def test_training_files_leave_out_noncommercial_texts(tmp_path):
    files = {
        "gum-documents.tsv": "id\tlicence\nfree\tCC-BY-4.0\nbound\tCC-BY-NC-SA\n",
        "ewt-train.conllu": sentence("web", "Run"),
        "masc.ptb": "( (S (VB Unlabelled)))\n(ROOT (VP (VB Wait)))\n",
    }
    for split in ("train", "dev"):
        files[f"gum-{split}.conllu"] = sentence("bound", "Stop") + sentence("free", "Go")
        files[f"gum-{split}.ptb"] = "(ROOT (VP (VB Stop)))\n(ROOT (VP-TPC (VB Go)))\n"
    for name, content in files.items():
        (tmp_path / f"{name}.gz").write_bytes(gzip.compress(content.encode()))
    write_training_files(tmp_path, tmp_path)
    assert (tmp_path / "train.txt").read_text() == "Go\n\nRun\n\n"
    assert (tmp_path / "train.ptb").read_text() == "(ROOT (VP (VB Go)))\n(ROOT (VP (VB Wait)))\n"
    assert (tmp_path / "dev.conllu").read_text() == (
        "# sent_id = free-1\n# text = Go\n1\tGo\tGo\tVERB\tVB\t_\t0\troot\t_\tSpaceAfter=No\n\n"
    )


def test_a_missing_treebank_is_named(tmp_path):
    with pytest.raises(EvcorefError, match=r"gum-documents\.tsv"):
        write_training_files(tmp_path, tmp_path)


def test_brackets_are_labelled_spans():
    (tree,) = read_trees("(ROOT (S (NP (DT the) (NN mill)) (VP (VBD shut))))")
    assert list(brackets(tree)) == [("NP", 0, 2), ("VP", 2, 3), ("S", 0, 3)]
