"""The interface that both models share, and the way to find and load one."""

from collections.abc import Sequence
from typing import Any, Protocol

from evcoref.analysis import Analysis, Span
from evcoref.errors import EvcorefError
from evcoref.models.folder import ModelFolder


class Model(Protocol):
    """Three steps, so that a GPU can be given `infer` alone. What passes between them pickles.

    Each step loads what it needs on first use, and a text's result does not depend on its batch.
    """

    def prepare(self, text: str, mentions: Sequence[Span] | None = None) -> Any:
        """CPU work. Given `mentions`, the triggers are one word of each span and no others."""

    def infer(self, batch: Sequence[Any]) -> list[Any]:
        """Run the networks over prepared texts."""

    def finish(self, prepared: Any, inferred: Any) -> Analysis:
        """CPU work."""


def load_model(folder: ModelFolder, *, device: str = "cpu", stanza: str | None = None) -> Model:
    """`stanza` is "official" or a folder of Stanza models, for `paper` alone."""
    if folder.kind == "joint":
        if stanza:
            raise EvcorefError("only the paper model uses Stanza: choose it, or leave Stanza out")
        from evcoref.models.joint.model import JointModel

        return JointModel(folder.path, device=device)

    from evcoref.models.paper.model import PaperModel

    return PaperModel(folder.path, device=device, stanza=stanza)


def analyse(
    model: Model, texts: Sequence[str], mentions: Sequence[Sequence[Span]] | None = None
) -> list[Analysis]:
    """All three steps in this process."""
    given = [None] * len(texts) if mentions is None else mentions
    batch = [model.prepare(text, spans) for text, spans in zip(texts, given, strict=True)]
    return [model.finish(*both) for both in zip(batch, model.infer(batch), strict=True)]
