"""A clause's voice and subject, where the sentence leaves them to be understood."""

from evcoref.events import lexicon
from evcoref.events.arguments import FINITE, own_subject, shared_object, unless_relative
from evcoref.events.roles import by_phrase, participant
from evcoref.events.tree import Tree

# How many clauses a subject is followed through. It also ends the walk if a parse has a cycle.
MAX_STEPS = 6


def is_passive(tree: Tree, verb: int, steps: int = MAX_STEPS) -> bool:
    if tree.child(verb, "aux:pass", "nsubj:pass", "obl:agent") is not None:
        return True
    tag = tree.xpos[verb]
    if tag not in ("VBN", "VBD"):
        return False
    auxiliaries = [tree.lemmas[c] for c in tree.children[verb] if tree.relations[c] == "aux"]
    if auxiliaries:
        return auxiliaries[-1] in ("be", "get")
    if tree.child(verb, "obj", "iobj", "ccomp") is not None or shared_object(tree, verb):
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
    own = own_subject(tree, predicate)
    if own is not None:
        return unless_relative(tree, own, predicate)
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


def _controller(tree: Tree, governor: int, steps: int) -> int | None:
    """Who does the infinitive in "ordered troops to withdraw" and in "tried to withdraw"."""
    if tree.lemmas[governor] not in lexicon.SUBJECT_CONTROL_VERBS:
        controller = tree.child(governor, "obj", "iobj")
        if controller is None and tree.lemmas[governor] == "call":
            controller = tree.introduced_by(governor, ("on", "upon", "for"))
        if controller is not None:
            return unless_relative(tree, controller, governor)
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
