"""The words to quote for a participant, given its head word."""

from evcoref.events.lexicon import TIMES
from evcoref.events.roles import participant
from evcoref.events.tree import Tree

# Words on either side of the head. Every event row holds its quotes, so they must stay short.
PHRASE_REACH = 14
MAX_PHRASE_CHARACTERS = 200

_BEFORE = frozenset({
    "det", "det:predet", "amod", "compound", "nummod", "nmod:poss", "nmod:desc", "flat", "advmod",
    "nmod", "nmod:unmarked", "obl:unmarked",
})  # fmt: skip
_AFTER = frozenset({"flat", "fixed", "compound", "nummod", "goeswith"})
_NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM", "SYM"})
_OPENERS = {")": "(", "]": "[", "”": "“", '"': '"'}


def phrase(tree: Tree, head: int) -> str:
    """The noun phrase without its preposition, clauses and asides."""
    first, last = _unbroken(tree, head, *_edges(tree, head))
    return _clipped(_balanced(tree, first, last), MAX_PHRASE_CHARACTERS)


def _edges(tree: Tree, head: int) -> tuple[int, int]:
    first = _left_edge(tree, head, head - PHRASE_REACH)
    last = _right_edge(tree, head, head + PHRASE_REACH)
    if last == head and _name_beside(tree, head) == head + 2:
        last = _right_edge(tree, head + 2, head + PHRASE_REACH)
    if first == last and tree.upos[head] == "PROPN":
        first, last = tree.full_names.get(tree.form(head), (first, last))
    elif _follows_name(tree, head, first):
        first -= 1
    return first, last


def _unbroken(tree: Tree, head: int, first: int, last: int) -> tuple[int, int]:
    """The edges moved outwards, so that no hyphenated word is cut."""
    while first > 1 and _is_hyphen(tree, first - 1) and head - first < PHRASE_REACH:
        first -= 2
    while last + 2 < len(tree.starts) and _is_hyphen(tree, last + 1) and last - head < PHRASE_REACH:
        last += 2
    return first, last


def is_named(tree: Tree, head: int) -> bool:
    return tree.upos[head] == "PROPN" or _name_beside(tree, head) is not None


def _is_hyphen(tree: Tree, word: int) -> bool:
    """Within a word, as in "shoot-out", whose parts a parser may attach far apart."""
    return tree.form(word) == "-" and not tree.gap(word - 1) and not tree.gap(word)


def _follows_name(tree: Tree, head: int, first: int) -> bool:
    """In "Russian military intervention" both modifiers hang on the last word."""
    is_modifier = first > 0 and tree.relations[head] in ("compound", "amod")
    return (
        is_modifier
        and tree.heads[first - 1] == tree.heads[head]
        and (
            tree.relations[first - 1] in ("compound", "amod") and tree.form(first - 1)[:1].isupper()
        )
    )


def _name_beside(tree: Tree, head: int) -> int | None:
    name = tree.child(head, "appos")
    if name is None and 0 <= tree.heads[head] < head < len(tree.heads) - 2:
        # In "held the manager, Lee" a parser may hang the name on the verb.
        is_sibling = tree.heads[head + 2] == tree.heads[head] and tree.form(head + 1) == ","
        name = head + 2 if is_sibling and tree.relations[head + 2] != "conj" else None
    is_name = name is not None and tree.upos[name] == "PROPN" and tree.upos[head] == "NOUN"
    return name if is_name else None


def _left_edge(tree: Tree, word: int, limit: int) -> int:
    for child in tree.children[word]:
        if child >= word:
            break
        is_aside = tree.lemmas[child] in TIMES and tree.form(child + 1) == ","  # "Today, Lee"
        if child >= limit and tree.relations[child] in _BEFORE and not is_aside:
            edge = _left_edge(tree, child, limit)
            is_at_least = edge > 0 and tree.heads[edge - 1] == edge and tree.lemmas[edge] == "least"
            return edge - 1 if is_at_least else edge
    return word


def _right_edge(tree: Tree, word: int, limit: int) -> int:
    edge = word
    for child in tree.children[word]:
        if child < word or tree.relations[child] == "punct" or tree.form(child - 1) == "(":
            continue
        if child > limit or not _continues_phrase(tree, word, child):
            break
        edge = _right_edge(tree, child, limit)
    return edge


def _continues_phrase(tree: Tree, word: int, child: int) -> bool:
    relation = tree.relations[child]
    if relation == "nmod" and tree.marker(child) is None:  # "the bomber Lee"
        return tree.upos[child] == "PROPN" and participant(tree, child) is not None
    if relation == "nmod":
        return tree.marker(child) == "of" and participant(tree, child) is not None
    if relation == "conj":
        return tree.upos[child] in _NOMINAL and tree.child(child, "nsubj", "cop", "case") is None
    return relation in _AFTER or child == _name_beside(tree, word)


def _balanced(tree: Tree, first: int, last: int) -> str:
    """The quote, with a bracket or quotation mark that closes right after it."""
    text = tree.quote(first, last)
    following = tree.text[tree.ends[last] : tree.ends[last] + 1]
    opener = _OPENERS.get(following)
    if opener is None:
        return text
    is_open = text.count('"') % 2 if opener == '"' else text.count(opener) > text.count(following)
    return text + following if is_open else text


def _clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"
