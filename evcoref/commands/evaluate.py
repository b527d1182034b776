"""`evcoref evaluate`: score a model on labelled corpora."""

import argparse
from pathlib import Path

from evcoref.errors import EvcorefError

EXAMPLES = """examples:
  evcoref evaluate wikinews-test.jsonl.gz hieve-test.jsonl.gz
  evcoref evaluate gvc-test.jsonl.gz --gold-mentions --decoder greedy --json
  evcoref evaluate wikinews-test.jsonl.gz --with-gold-mentions gvc-test.jsonl.gz --ablation
  evcoref evaluate gold.tbf --sources source/ --model paper --weights published --tbf system.tbf
  evcoref evaluate wikinews-dev.jsonl.gz --lp first-document.lp"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("corpora", nargs="+", type=Path, metavar="CORPUS", help="JSON Lines, .tbf or .conllu")
    add("--model", default="joint", help="joint (the default), paper, or a trained folder")
    add("--stanza", metavar="official|DIR", help="other Stanza models, for paper")
    add("--device", default="cpu", help="cpu (the default) or cuda")
    add("--decoder", choices=("ilp", "greedy", "spectral", "lemma"), default="ilp")
    add(
        "--weights",
        choices=("searched", "published"),
        default="searched",
        help="the ILP's weights: those stored with the model (the default), or the paper's",
    )
    add("--gold-mentions", action="store_true", help="give the model the labelled mentions")
    add(
        "--with-gold-mentions",
        nargs="+",
        default=[],
        type=Path,
        metavar="CORPUS",
        help="further corpora, for which alone the mentions are given",
    )
    add("--sources", type=Path, metavar="DIR", help="a TBF file's texts (default: its own folder)")
    add("--json", action="store_true", help="print JSON")
    output = parser.add_mutually_exclusive_group().add_argument
    output("--ablation", action="store_true", help="the paper's table 3, with bootstrap intervals")
    output("--tbf", type=Path, metavar="FILE", help="also write the predictions as TBF")
    output("--lp", type=Path, metavar="FILE", help="only write one document's ILP, in LP format")
    add("--doc-id", metavar="ID", help="the document for --lp (default: the first)")


def execute(arguments: argparse.Namespace) -> int:
    _check(arguments)
    from evcoref.evaluation.command import evaluate

    evaluate(arguments)
    return 0


def _check(arguments: argparse.Namespace) -> None:
    """Refuse what would otherwise be ignored, or fail only after the model has run."""
    if arguments.doc_id is not None and not arguments.lp:
        raise EvcorefError("--doc-id chooses the document for --lp: add --lp FILE")
    if arguments.decoder != "ilp" and (arguments.weights == "published" or arguments.lp):
        raise EvcorefError("--weights and --lp belong to the ILP: leave out --decoder")
    if arguments.ablation and (arguments.decoder, arguments.weights) != ("ilp", "searched"):
        raise EvcorefError("--ablation compares them all: leave out --decoder and --weights")
    if output := arguments.tbf or arguments.lp:
        corpora = (*arguments.corpora, *arguments.with_gold_mentions)
        if output.exists() and any(path.exists() and path.samefile(output) for path in corpora):
            raise EvcorefError(f"{output} is one of the corpora: write to another file")
        if output.is_dir() or not output.parent.is_dir():
            raise EvcorefError(f"cannot write {output}: name a file in a folder that exists")
