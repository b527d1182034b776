"""From a model's arrays and a decoder's chains to the events that users see."""

from evcoref.events.document import build_document

__all__ = ["build_document"]
