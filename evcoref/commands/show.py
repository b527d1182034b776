"""`evcoref show`: one article with its chains, in the terminal or as a page."""

import argparse
import os
import sys
from typing import TYPE_CHECKING

from evcoref.commands.run import add_field_arguments, fields_of
from evcoref.errors import EvcorefError

if TYPE_CHECKING:
    from evcoref.display.lookup import Found

EXAMPLES = """examples:
  evcoref show out --doc-id 17                  from the stored tables
  evcoref show out --doc-id 17 --html 17.html   the same as a page
  evcoref show story.txt                        resolved now, with no Ray
  evcoref show articles.jsonl.gz --doc-id 17 --model paper"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source", metavar="DIR|FILE", help="an output of `evcoref run`, or a file that it can read"
    )
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--doc-id", metavar="ID", help="the article to show (the first)")
    which.add_argument("--doc-key", metavar="KEY", help="the same by doc_key, where ids repeat")
    parser.add_argument("--html", metavar="PAGE", help="write a self-contained page instead")
    parser.add_argument("--model", metavar="M", help="for a FILE: joint, paper or a folder (joint)")
    add_field_arguments(parser)


def execute(arguments: argparse.Namespace) -> int:
    from evcoref.display import article_html, terminal_text
    from evcoref.display.layout import one_line
    from evcoref.display.saving import page_path, save_page

    page = None if arguments.html is None else page_path(arguments.html)
    found = _find(arguments)
    if page:
        save_page(page, article_html(found.document, found.article))
        print(f"Wrote {page}")
    else:
        _print(terminal_text(found.document, colour=_wants_colour()))
    if found.note:
        print(f"evcoref: {one_line(found.note)}", file=sys.stderr)
    return 0


def _find(arguments: argparse.Namespace) -> "Found":
    from evcoref.cluster.storage import locate
    from evcoref.display.lookup import from_file, from_output
    from evcoref.display.stored import StoredOutput
    from evcoref.models.folder import DEFAULT_MODEL

    source = locate(arguments.source)
    if source.info().is_file:
        if arguments.doc_key is not None:
            raise EvcorefError("only an output has keys: choose an article of a file with --doc-id")
        model = arguments.model or DEFAULT_MODEL
        return from_file(source, arguments.doc_id, fields_of(arguments), model)
    if not source.exists():
        raise EvcorefError(f"nothing at {source.uri}: give an output folder or a file of articles")
    if arguments.model:
        raise EvcorefError("an output is shown as it was stored: --model is for a file of articles")
    if arguments.doc_key is not None:
        return from_output(StoredOutput(source), "doc_key", arguments.doc_key)
    return from_output(StoredOutput(source), "doc_id", arguments.doc_id)


def _wants_colour() -> bool:
    """By the conventions of no-color.org and force-color.org."""
    if os.environ.get("NO_COLOR"):
        return False
    is_terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return is_terminal or bool(os.environ.get("FORCE_COLOR"))


def _print(text: str) -> None:
    encoding = sys.stdout.encoding
    try:
        print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)
    except BrokenPipeError:
        # The reader, such as `head`, has enough. Python would complain again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
