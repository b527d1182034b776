"""`evcoref report`: one page on a whole output."""

import argparse

EXAMPLES = """examples:
  evcoref report out
  evcoref report s3://news/events --html march.html"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("output", metavar="DIR", help="a folder or URI that `evcoref run` wrote")
    parser.add_argument(
        "--html", metavar="PAGE", default="report.html", help="the page to write (report.html)"
    )


def execute(arguments: argparse.Namespace) -> int:
    from evcoref.cluster.storage import locate
    from evcoref.display.report import report_html
    from evcoref.display.saving import page_path, save_page
    from evcoref.display.stored import StoredOutput

    page = page_path(arguments.html)
    save_page(page, report_html(StoredOutput(locate(arguments.output))))
    print(f"Wrote {page}")
    return 0
