"""The roles of an event noun or pronoun: from its own phrase, then from a verb that supports it."""

from evcoref.events import lexicon
from evcoref.events.arguments import partner
from evcoref.events.clauses import is_passive, subject
from evcoref.events.roles import Roles, by_phrase, participant, target
from evcoref.events.tree import Tree


def noun_roles(tree: Tree, noun: int) -> Roles:
    lemma = tree.lemmas[noun]
    roles = _phrase_roles(tree, noun, lemma)
    other = partner(tree, noun)
    if other is not None:
        roles = roles.filled_from(_phrase_roles(tree, other, lemma))
    return roles.filled_from(_supported_roles(tree, noun)).filled_from(_compound_roles(tree, noun))


def _phrase_roles(tree: Tree, noun: int, lemma: str) -> Roles:
    roles = Roles(by_phrase(tree, noun), target(tree, noun, lemma))
    if lemma not in lexicon.TOPIC_NOUNS:
        of = participant(tree, tree.introduced_by(noun, ("of",)))
        roles = roles.filled_from(
            Roles(agent=of) if lemma in lexicon.DONE_NOUNS else Roles(None, of)
        )
    if lemma in lexicon.MUTUAL_NOUNS:
        roles = roles.filled_from(Roles(agent=tree.introduced_by(noun, ("between", "among"))))
    if lemma in lexicon.UNOWNED_NOUNS:
        return roles
    owner = participant(tree, tree.child(noun, "nmod:poss"))
    if roles.patient is None and lemma in lexicon.UNDERGONE_NOUNS:
        return roles.filled_from(Roles(patient=owner))
    return roles.filled_from(Roles(agent=owner))


def _supported_roles(tree: Tree, noun: int) -> Roles:
    """As in "police made an arrest", "he faces charges" and "she is under arrest"."""
    if tree.child(noun, "cop") is not None and tree.marker(noun) in lexicon.UNDER_PREPOSITIONS:
        holder = subject(tree, noun)
        return Roles(agent=holder) if tree.lemmas[noun] == "strike" else Roles(patient=holder)
    if tree.marker(noun) == "under" and tree.lemmas[tree.heads[noun]] in ("come", "remain"):
        return Roles(patient=subject(tree, tree.heads[noun]))
    argument = tree.heads[noun] if tree.relations[noun] == "conj" else noun
    verb, relation = tree.heads[argument], tree.relations[argument]
    if relation not in ("obj", "nsubj:pass"):
        reduced = tree.child(noun, "acl")
        if reduced is None or not is_passive(tree, reduced):
            return Roles()
        verb = reduced
    doer = participant(tree, subject(tree, verb)) if relation == "obj" else by_phrase(tree, verb)
    is_recipient = relation == "obj" and tree.child(verb, "aux:pass") is not None  # "was given"
    if is_recipient or tree.lemmas[verb] in lexicon.UNDERGOING_VERBS:
        return Roles(patient=doer)
    if tree.lemmas[verb] not in lexicon.DOING_VERBS:
        return Roles()
    return Roles(doer, target(tree, verb, tree.lemmas[noun]))


def _compound_roles(tree: Tree, noun: int) -> Roles:
    """Most words before a noun name a place, a time or a means, so only known kinds count."""
    lemma = tree.lemmas[noun]
    for word in reversed(tree.children[noun]):
        relation, form = tree.relations[word], tree.form(word)
        if relation not in ("compound", "amod") or participant(tree, word) is None:
            continue
        if lemma in lexicon.COMPOUND_PATIENT_NOUNS:
            if tree.upos[word] == "NOUN":
                return Roles(patient=word)
        elif tree.lemmas[word] in lexicon.ACTORS and lemma not in lexicon.UNDERGONE_NOUNS:
            return Roles(agent=word)
        elif lemma in lexicon.COMPOUND_AGENT_NOUNS:
            is_nationality = relation == "amod" and form.istitle() and tree.xpos[word] == "JJ"
            if form.isupper() or (is_nationality and word != tree.sentence_of(word)[0]):
                return Roles(agent=word)
    return Roles()
