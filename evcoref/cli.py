"""The `evcoref` command. Each subcommand is a module of `evcoref.commands`."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from evcoref import __version__
from evcoref.errors import EvcorefError

COMMANDS = {
    "run": "find the events of an archive and write them as Parquet",
    "show": "print one article with its event chains",
    "report": "write one HTML page on a whole output",
    "evaluate": "score a model on labelled corpora",
    "train": "train a model on labelled corpora",
}
EXAMPLES = """examples:
  evcoref run articles.jsonl.gz --output out
  evcoref show out --doc-id 17
  evcoref report out"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise EvcorefError(f"{message}: see `{self.prog} --help`")


def _parser(chosen: Sequence[str]) -> argparse.ArgumentParser:
    raw = argparse.RawDescriptionHelpFormatter
    parser = _Parser(
        prog="evcoref",
        description="Say which events each article reports and which words refer to the same one.",
        epilog=EXAMPLES,
        formatter_class=raw,
    )
    parser.add_argument("--version", action="version", version=f"evcoref {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, formatter_class=raw)
        if name in chosen:
            module = import_module(f"evcoref.commands.{name}")
            command.epilog = module.EXAMPLES
            module.add_arguments(command)
            command.set_defaults(execute=module.execute)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    try:
        arguments = _parser(words[:1]).parse_args(words)
        return arguments.execute(arguments)
    except (EvcorefError, OSError) as error:
        print("evcoref:", *str(error).split(), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
