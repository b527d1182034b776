"""`evcoref train`: train a model, then search its decoder's weights."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from evcoref.errors import EvcorefError

if TYPE_CHECKING:
    from evcoref.training.corpora import Corpora

EXAMPLES = """Files with "dev" in their names are chosen on, not learnt from.
The same command again resumes a run that was stopped.

examples:
  evcoref train paper corpora/{events,pronouns}/*-{train,dev}.jsonl.gz --output my-paper
  evcoref train joint news-{train,dev}.jsonl ewt-train.conllu --narrow --output my-joint
  evcoref train paper kbp2015.tbf --dev held-out.tbf --sources source/ --output kbp"""

_OWN_OPTIONS = {
    "joint": ("encoder", "start_from", "narrow", "learning_rate"),
    "paper": ("stanza", "vectors"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("kind", choices=("joint", "paper"))
    add("corpora", nargs="+", type=Path, metavar="CORPUS", help="JSON Lines, .tbf or .conllu")
    add("--output", required=True, type=Path, metavar="PATH", help="a new or empty folder")
    add("--dev", nargs="+", default=[], type=Path, metavar="CORPUS", help="to choose on")
    add("--sources", type=Path, metavar="DIR", help="a TBF file's texts (default: its own folder)")
    add("--epochs", type=_positive)
    add("--noncommercial", action="store_true", help="also learn from NonCommercial documents")
    joint = parser.add_argument_group("joint").add_argument
    joint("--encoder", metavar="NAME", help="a hub name or folder (default: all-MiniLM-L6-v2)")
    joint("--start-from", metavar="MODEL", help="train this model further: joint, or a folder")
    joint("--narrow", action="store_true", help="cut it to half its work, as the shipped one is")
    joint("--learning-rate", type=float, metavar="R", help="the encoder's (default: 2.5e-4)")
    paper = parser.add_argument_group("paper").add_argument
    paper("--stanza", metavar="official|DIR", help="other Stanza models")
    paper("--vectors", type=Path, metavar="FILE", help="word vectors in GloVe's text format")


def _positive(value: str) -> int:
    if not value.isdigit() or not int(value):
        raise argparse.ArgumentTypeError(f"{value} is not a whole number above 0")
    return int(value)


def execute(arguments: argparse.Namespace) -> int:
    _check(arguments)
    from evcoref.training.corpora import read_splits
    from evcoref.training.decoder_search import search_decoder

    train, dev = read_splits(arguments.corpora, arguments.dev, arguments.sources)
    if not arguments.noncommercial:
        train = train.without_noncommercial()
    output = arguments.output.absolute()
    if arguments.kind == "joint":
        _train_joint(train, dev, output, arguments)
    else:
        _train_paper(train, output, arguments)
    search_decoder(output, dev.documents, train=train.documents, stanza=arguments.stanza)
    print(f"Trained. Use it with --model {output}")
    return 0


def _check(arguments: argparse.Namespace) -> None:
    for kind, names in _OWN_OPTIONS.items():
        for name in names:
            if kind != arguments.kind and getattr(arguments, name):
                raise EvcorefError(
                    f"--{name.replace('_', '-')} is for `train {kind}`: leave it out"
                )
    if arguments.start_from and (arguments.encoder or arguments.narrow):
        raise EvcorefError("--start-from keeps that model's encoder: leave out --encoder, --narrow")
    output = arguments.output
    if output.exists() and (output.is_file() or any(output.iterdir())):
        raise EvcorefError(f"{output} is in use: remove it, or give --output a new folder")


def _train_joint(train: "Corpora", dev: "Corpora", output: Path, given: argparse.Namespace) -> None:
    from evcoref.training.joint.trainer import JointSettings, train_joint

    options = {name: getattr(given, name) for name in (*_OWN_OPTIONS["joint"], "epochs")}
    settings = JointSettings(**{name: value for name, value in options.items() if value})
    train_joint(train, dev, output, settings)


def _train_paper(train: "Corpora", output: Path, given: argparse.Namespace) -> None:
    from evcoref.training.paper import train_paper

    options = {name: getattr(given, name) for name in (*_OWN_OPTIONS["paper"], "epochs")}
    train_paper(train.documents, output, **options)
