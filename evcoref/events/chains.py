"""One description for a whole chain: its lemma, type, realis, participants and context."""

from collections.abc import Iterable, Mapping

from evcoref.document import Event, Mention
from evcoref.events import lexicon
from evcoref.events.nouns import noun_roles
from evcoref.events.phrases import context, is_named, phrase
from evcoref.events.roles import Roles
from evcoref.events.tree import Tree
from evcoref.events.verbs import verb_roles

Chain = Mapping[int, Mention]  # by word, in text order


def describe(tree: Tree, chain: Chain, *, is_main: bool) -> Event:
    triggers = {word: mention for word, mention in chain.items() if mention.kind == "trigger"}
    lemma = _commonest((each.lemma for each in triggers.values()), lexicon.VAGUE_EVENTS)
    roles = {
        word: verb_roles(tree, word) if _is_verbal(tree, word) else noun_roles(tree, word)
        for word, mention in chain.items()
        if not _are_converses(lemma, mention.lemma)
    }
    representative = max(
        (word for word, mention in triggers.items() if mention.lemma == lemma),
        key=lambda word: (not tree.in_headline(word), -roles[word].count(None)),
    )
    agent, patient = _pooled(tree, roles)
    return Event(
        mentions=tuple(chain.values()),
        lemma=lemma,
        type=_commonest((each.type for each in triggers.values()), frozenset({"other"})),
        realis=_realis(tree, triggers),
        agent=agent,
        patient=patient,
        is_main=is_main,
        context=context(tree, representative),
    )


def _is_verbal(tree: Tree, word: int) -> bool:
    return tree.upos[word] in ("VERB", "AUX", "ADJ")


def _are_converses(one: str, other: str) -> bool:
    return one != other and any(
        (one in left and other in right) or (one in right and other in left)
        for left, right in lexicon.CONVERSES
    )


def _commonest(values: Iterable[str], vague: frozenset[str]) -> str:
    """The earliest of the most frequent values. A vague one counts for less than half."""
    counts: dict[str, float] = {}
    for value in values:
        counts[value] = counts.get(value, 0) + (0.4 if value in vague else 1)
    return max(counts, key=counts.__getitem__)


def _realis(tree: Tree, triggers: Chain) -> str:
    """A verb shows tense and mood, so it outvotes a noun. A tie is a plan that was carried out."""
    lead = sum(
        (2 if _is_verbal(tree, word) else 1) * (1 if mention.realis == "actual" else -1)
        for word, mention in triggers.items()
    )
    return "actual" if lead >= 0 else "other"


def _pooled(tree: Tree, roles: Mapping[int, Roles]) -> tuple[str | None, str | None]:
    """The best phrase for each role. No participant gets both from different mentions."""
    found = [
        (_worth(tree, word, head), role, word, head)
        for word, heads in roles.items()
        for role, head in enumerate(heads)
        if head is not None and head not in roles
    ]
    chosen: dict[int, tuple[int, int]] = {}
    for _, role, word, head in sorted(found, key=lambda each: each[0], reverse=True):
        other = chosen.get(1 - role)
        if other is None or other[0] == word or tree.lemmas[other[1]] != tree.lemmas[head]:
            chosen.setdefault(role, (word, head))
    agent, patient = (phrase(tree, chosen[role][1]) if role in chosen else None for role in (0, 1))
    return agent, patient


def _worth(tree: Tree, mention: int, head: int) -> tuple[bool, ...]:
    """Names before nouns before pronouns; a verb's argument and the body are the more reliable."""
    return (
        tree.upos[head] not in ("PRON", "DET"),
        tree.relations[head] not in ("compound", "amod"),
        not tree.in_headline(mention),
        is_named(tree, head),
        _is_verbal(tree, mention),
    )
