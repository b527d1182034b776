"""Documents and whole outputs for people to look at: in a terminal, a notebook or a page."""

from evcoref.display.pages import article_html, notebook_html
from evcoref.display.terminal import terminal_text

__all__ = ["article_html", "notebook_html", "terminal_text"]
