"""A clause's voice, subject and object, where the sentence leaves them to be understood."""

from evcoref.events import lexicon
from evcoref.events.roles import by_phrase, participant
from evcoref.events.tree import Tree

# How many clauses a subject is followed through. It also ends the walk if a parse has a cycle.
MAX_STEPS = 6
FINITE = ("VBZ", "VBP", "VBD")


def is_passive(tree: Tree, verb: int, steps: int = MAX_STEPS) -> bool:
    if tree.child(verb, "aux:pass", "nsubj:pass", "obl:agent") is not None:
        return True
    tag = tree.xpos[verb]
    if tag not in ("VBN", "VBD"):
        return False
    auxiliaries = [tree.lemmas[c] for c in tree.children[verb] if tree.relations[c] == "aux"]
    if auxiliaries:
        return auxiliaries[-1] in ("be", "get")
    if tree.child(verb, "obj", "iobj", "ccomp") is not None or _shared_object(tree, verb):
        return tree.in_headline(verb) and tree.lemmas[verb] in lexicon.CONFERRING_VERBS
    if tree.relations[verb] == "conj" and tree.child(verb, "nsubj") is None and steps:
        first = tree.heads[verb]
        if tag == "VBN" or first == verb - 2:
            return is_passive(tree, first, steps - 1)
    if tree.relations[verb] == "acl:relcl":
        return False
    # Headlines tell the past in the present tense, so a past form there is a participle.
    if tree.in_headline(verb) or tree.lemmas[verb] in lexicon.TRANSITIVE_VERBS:
        return True
    # With a subject and no auxiliary it is a past tense, though taggers often say otherwise.
    return tag == "VBN" and (tree.child(verb, "nsubj") is None or by_phrase(tree, verb) is not None)


def subject(tree: Tree, predicate: int, steps: int = MAX_STEPS) -> int | None:
    """The grammatical subject, found through coordination, control and relative clauses."""
    own = _own_subject(tree, predicate)
    if own is not None:
        return _unless_relative(tree, own, predicate)
    head, relation = tree.heads[predicate], tree.relations[predicate]
    if head < 0 or not steps:
        return None
    if relation == "xcomp":
        return _controller(tree, head, steps - 1)
    if relation == "advcl":
        return _adverbial_subject(tree, predicate, steps - 1)
    if relation in ("acl", "acl:relcl", "amod"):
        return _modified_subject(tree, predicate, steps - 1)
    if relation == "conj" and tree.upos[head] in ("NOUN", "PROPN"):
        return tree.child(head, "nsubj")
    # Headlines join clauses with a comma: "Bomber attacks market, kills four".
    if relation == "conj" or (relation == "parataxis" and tree.in_headline(predicate)):
        return subject(tree, head, steps - 1)
    return None


def direct_object(tree: Tree, verb: int) -> int | None:
    own = tree.child(verb, "obj")
    if own is not None and own < verb and own == _own_subject(tree, verb):
        objects = (each for each in tree.children[verb] if tree.relations[each] == "obj")
        own = next((each for each in objects if each > verb), None)
    if own is None:
        own = tree.child(verb, "iobj") or _bare_object(tree, verb)
    if own is not None:
        return _unless_relative(tree, own, verb)
    return _shared_object(tree, verb) or _gapped_object(tree, verb)


def partner(tree: Tree, word: int) -> int | None:
    """The other word of a pair that shares its arguments, as in "arrested and charged"."""
    if tree.relations[word] == "conj" and tree.heads[word] == word - 2:
        return word - 2
    return word + 2 if tree.child(word, "conj") == word + 2 else None


def _own_subject(tree: Tree, predicate: int) -> int | None:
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


def _bare_object(tree: Tree, verb: int) -> int | None:
    """An oblique has a preposition, so one without is a mislabelled object."""
    obliques = (word for word in tree.children[verb] if tree.relations[word] == "obl")
    return next((word for word in obliques if word > verb and _is_bare_noun(tree, word)), None)


def _is_bare_noun(tree: Tree, word: int) -> bool:
    is_noun = tree.upos[word] in ("NOUN", "PROPN")
    return is_noun and tree.marker(word) is None and participant(tree, word) is not None


def _shared_object(tree: Tree, verb: int) -> int | None:
    other = partner(tree, verb)
    shared = None if other is None else tree.child(other, "obj")
    return shared if shared is not None and shared > verb else None


def _gapped_object(tree: Tree, verb: int) -> int | None:
    """The noun in "the man police arrested"."""
    own_subject = tree.child(verb, "nsubj")
    if tree.relations[verb] != "acl:relcl" or own_subject is None:
        return None
    if tree.child(verb, "xcomp", "ccomp") is not None:
        return None
    opening = tree.children[verb][0]
    is_gap = opening == own_subject or tree.lemmas[opening] == "that"
    is_relative = tree.lemmas[own_subject] in lexicon.RELATIVE_PRONOUNS
    return tree.heads[verb] if is_gap and not is_relative else None


def _unless_relative(tree: Tree, argument: int, verb: int) -> int | None:
    """The noun that a relative pronoun stands for; any other argument as it is."""
    if tree.lemmas[argument] not in lexicon.RELATIVE_PRONOUNS:
        return argument
    clause = tree.heads[verb] if tree.relations[verb] in ("conj", "ccomp", "xcomp") else verb
    if tree.relations[clause] in ("acl:relcl", "acl"):
        return tree.heads[clause]
    return argument if tree.xpos[argument] == "DT" else None


def _controller(tree: Tree, governor: int, steps: int) -> int | None:
    """Who does the infinitive in "ordered troops to withdraw" and in "tried to withdraw"."""
    if tree.lemmas[governor] not in lexicon.SUBJECT_CONTROL_VERBS:
        controller = tree.child(governor, "obj", "iobj")
        if controller is None and tree.lemmas[governor] == "call":
            controller = tree.introduced_by(governor, ("on", "upon", "for"))
        if controller is not None:
            return _unless_relative(tree, controller, governor)
    return subject(tree, governor, steps)


def _adverbial_subject(tree: Tree, verb: int, steps: int) -> int | None:
    governor, marker = tree.heads[verb], tree.marker(verb)
    if marker in lexicon.OBJECT_CONTROL_MARKERS or tree.lemmas[governor] == "call":
        return _controller(tree, governor, steps)
    if marker in ("to", "in", "by") and is_passive(tree, governor):
        return None  # in "the road was closed to clear debris" the doer is not named
    if tree.xpos[verb] in FINITE:
        return None
    return subject(tree, governor, steps)


def _modified_subject(tree: Tree, verb: int, steps: int) -> int | None:
    noun, marker = tree.heads[verb], tree.marker(verb)
    if marker is None or tree.relations[verb] != "acl":
        return noun
    if tree.lemmas[noun] not in lexicon.CONTROL_NOUNS:
        is_ranked = any(tree.lemmas[c] in ("first", "last", "only") for c in tree.children[noun])
        return noun if is_ranked else None
    owner = tree.child(noun, "nmod:poss")
    if owner is not None:
        return participant(tree, owner)
    governor = tree.heads[noun]
    if tree.relations[noun] == "obj" and tree.lemmas[governor] in lexicon.DOING_VERBS:
        return subject(tree, governor, steps)
    return tree.introduced_by(noun, ("by", "of"))
