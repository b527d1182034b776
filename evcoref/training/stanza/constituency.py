"""Stanza's constituency trainer, scored by labelled-bracket F1 in Python instead of by CoreNLP."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from types import SimpleNamespace
from typing import Any

from stanza.models import constituency_parser
from stanza.models.constituency import parser_training


def brackets(tree: Any, start: int = 0) -> Iterator[tuple[str, int, int]]:
    if tree.is_preterminal():
        return
    end = start
    for child in tree.children:
        yield from brackets(child, end)
        end += len(child.leaf_labels())
    if tree.label != "ROOT":
        yield tree.label, start, end


def score(results: Sequence[Any]) -> SimpleNamespace:
    """In the shape of CoreNLP's answer."""
    hits = total = 0
    for result in results:
        gold, found = Counter(brackets(result.gold)), Counter(brackets(result.predictions[0].tree))
        hits += (gold & found).total()
        total += gold.total() + found.total()
    return SimpleNamespace(f1=2 * hits / total, treeF1=[], HasField=lambda _: False)


if __name__ == "__main__":
    parser_training.EvaluateParser = lambda **_: nullcontext(SimpleNamespace(process=score))
    constituency_parser.main()
