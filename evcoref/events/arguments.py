"""The subject and object that a clause states itself, allowing for a parser's slips."""

from evcoref.events import lexicon
from evcoref.events.roles import participant
from evcoref.events.tree import Tree

FINITE = ("VBZ", "VBP", "VBD")


def own_subject(tree: Tree, predicate: int) -> int | None:
    """Of several the nearest. A finite verb with none takes the bare noun before it."""
    before = [each for each in reversed(tree.children[predicate]) if each < predicate]
    for word in before + tree.children[predicate]:
        if tree.relations[word] in ("nsubj", "nsubj:pass"):
            return word
    if tree.xpos[predicate] in FINITE or any(tree.upos[word] == "AUX" for word in before):
        for word in before:
            if _is_bare_noun(tree, word):
                return word
    return None


def direct_object(tree: Tree, verb: int) -> int | None:
    own = tree.child(verb, "obj")
    if own is not None and own < verb and own == own_subject(tree, verb):
        objects = (each for each in tree.children[verb] if tree.relations[each] == "obj")
        own = next((each for each in objects if each > verb), None)
    if own is None:
        own = tree.child(verb, "iobj") or _bare_object(tree, verb)
    if own is not None:
        return unless_relative(tree, own, verb)
    return shared_object(tree, verb) or _gapped_object(tree, verb)


def shared_object(tree: Tree, verb: int) -> int | None:
    other = partner(tree, verb)
    shared = None if other is None else tree.child(other, "obj")
    return shared if shared is not None and shared > verb else None


def partner(tree: Tree, word: int) -> int | None:
    """The other word of a pair that shares its arguments, as in "arrested and charged"."""
    if tree.relations[word] == "conj" and tree.heads[word] == word - 2:
        return word - 2
    return word + 2 if tree.child(word, "conj") == word + 2 else None


def unless_relative(tree: Tree, argument: int, verb: int) -> int | None:
    """The noun that a relative pronoun stands for; any other argument as it is."""
    if tree.lemmas[argument] not in lexicon.RELATIVE_PRONOUNS:
        return argument
    clause = tree.heads[verb] if tree.relations[verb] in ("conj", "ccomp", "xcomp") else verb
    if tree.relations[clause] in ("acl:relcl", "acl"):
        return tree.heads[clause]
    return argument if tree.xpos[argument] == "DT" else None


def _bare_object(tree: Tree, verb: int) -> int | None:
    """An oblique has a preposition, so one without is a mislabelled object."""
    obliques = (word for word in tree.children[verb] if tree.relations[word] == "obl")
    return next((word for word in obliques if word > verb and _is_bare_noun(tree, word)), None)


def _is_bare_noun(tree: Tree, word: int) -> bool:
    is_noun = tree.upos[word] in ("NOUN", "PROPN")
    return is_noun and tree.marker(word) is None and participant(tree, word) is not None


def _gapped_object(tree: Tree, verb: int) -> int | None:
    """The noun in "the man police arrested"."""
    subject = tree.child(verb, "nsubj")
    if tree.relations[verb] != "acl:relcl" or subject is None:
        return None
    if tree.child(verb, "xcomp", "ccomp") is not None:
        return None
    opening = tree.children[verb][0]
    is_gap = opening == subject or tree.lemmas[opening] == "that"
    is_relative = tree.lemmas[subject] in lexicon.RELATIVE_PRONOUNS
    return tree.heads[verb] if is_gap and not is_relative else None
