"""`evcoref run`: an archive in, three Parquet tables out."""

import argparse
from time import monotonic
from typing import TYPE_CHECKING

from evcoref.errors import EvcorefError

if TYPE_CHECKING:
    from evcoref.readers import Fields

MAX_FAILED = 0.05
EXAMPLES = """examples:
  evcoref run articles.jsonl.gz --output out
  evcoref run archive/ 'crawl/**/*.warc.gz' --output out --dry-run
  evcoref run s3://news/archive --output s3://news/events --text-field body --keep section

The same command again does only what is new. The exit code is 1 if a file could not be
read or too many documents failed, and 2 if the run could not start or finish."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", metavar="INPUT", help="a file, folder, glob or URI (s3://, gs://)")
    add("--output", required=True, metavar="DIR", help="the folder or URI for the tables")
    add("--model", default="joint", help="joint (default), paper, or a trained model's folder")
    add("--stanza", metavar="official|DIR", help="other Stanza weights for the paper model")
    add("--workers", type=int, metavar="N", help="the most CPUs to use (default: all)")
    add("--dry-run", action="store_true", help="say what would be done and why; write nothing")
    add("--prune", action="store_true", help="drop the rows of files gone from INPUT")
    add(
        "--max-failed",
        type=float,
        default=MAX_FAILED,
        metavar="SHARE",
        help="the share of failed or unreadable documents to allow (default: %(default)s)",
    )
    add("--keep", action="append", default=[], metavar="F", help="copy a field to `extra`")
    add_field_arguments(parser)


def add_field_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("fields (the usual names are found without these)").add_argument
    for role in ("text", "id", "title", "date"):
        add(f"--{role}-field", metavar="F", help=f"the field that holds the {role}")


def fields_of(arguments: argparse.Namespace) -> "Fields":
    from evcoref.readers import Fields

    return Fields(
        text=arguments.text_field,
        id=arguments.id_field,
        title=arguments.title_field,
        date=arguments.date_field,
        keep=tuple(sorted(set(getattr(arguments, "keep", ())))),
    )


def execute(arguments: argparse.Namespace) -> int:
    started = monotonic()
    if arguments.workers is not None and arguments.workers < 1:
        raise EvcorefError("--workers must be at least 1")
    if not 0 <= arguments.max_failed <= 1:
        raise EvcorefError("--max-failed must be a share from 0 to 1, such as 0.05")
    if "" in (*arguments.inputs, arguments.output):  # an unset shell variable, most likely
        raise EvcorefError("INPUT or --output is empty: write . for the current folder")

    from evcoref.cluster.job import Job, run_job
    from evcoref.cluster.settings import make_settings

    job = Job(
        inputs=arguments.inputs,
        output=arguments.output,
        settings=make_settings(arguments.model, arguments.stanza, fields_of(arguments)),
        max_failed=arguments.max_failed,
        workers=arguments.workers,
        prune=arguments.prune,
        dry_run=arguments.dry_run,
        started=started,
    )
    return run_job(job)
