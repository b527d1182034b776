"""The roles of a verb, a participle or an adjective."""

from evcoref.events import lexicon
from evcoref.events.arguments import direct_object, partner
from evcoref.events.clauses import is_passive, subject
from evcoref.events.roles import Roles, by_phrase, participant, target
from evcoref.events.tree import Tree


def verb_roles(tree: Tree, verb: int) -> Roles:
    own_subject = participant(tree, subject(tree, verb))
    if tree.upos[verb] == "ADJ" or is_passive(tree, verb):
        return Roles(patient=own_subject).filled_from(Roles(agent=_passive_agent(tree, verb)))
    lemma = tree.lemmas[verb]
    own_object = participant(tree, direct_object(tree, verb))
    if own_object is not None and tree.lemmas[own_object] in lexicon.MEASURES:
        own_object = None
    if own_object is None:
        own_object = target(tree, verb, lemma)
    elif lemma in ("fire", "throw"):  # not the shots but whom they were fired at
        own_object = participant(tree, tree.introduced_by(verb, ("at",))) or own_object
    if lemma in lexicon.UNDERGONE_VERBS and (own_object is None or lemma in ("die", "suffer")):
        return Roles(patient=own_subject)
    return Roles(agent=own_subject).filled_from(Roles(patient=own_object))


def _passive_agent(tree: Tree, verb: int) -> int | None:
    agent, other = by_phrase(tree, verb), partner(tree, verb)
    if agent is None and other is not None:
        agent = by_phrase(tree, other)
    return None if agent is None or tree.lemmas[agent] in lexicon.MEASURES else agent
