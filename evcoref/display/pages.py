"""HTML from the templates. Everything that comes from an article is escaped on the way in."""

from functools import cache
from typing import TYPE_CHECKING, Any

from evcoref.article import Article
from evcoref.display.layout import entries, paragraphs, printable
from evcoref.document import Document

if TYPE_CHECKING:
    from jinja2 import Environment


def article_html(document: Document, article: Article) -> str:
    """A whole page that needs no other file."""
    return render("article.html", document=document, article=article)


def notebook_html(document: Document) -> str:
    """A fragment with no ids and no styles outside itself, so that a page can hold many."""
    return render("notebook.html", document=document)


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> "Environment":
    # Imported here so that showing an article in the terminal does not wait for it.
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("evcoref.display"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(entries=entries, paragraphs=paragraphs)
    environment.filters["thousands"] = "{:,}".format
    environment.tests["web_address"] = _is_web_address
    return environment


def _is_web_address(url: str | None) -> bool:
    """Only these become links: a `javascript:` or `data:` address would run on a click."""
    return url is not None and url.lower().startswith(("http://", "https://"))
