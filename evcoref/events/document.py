"""Gathers triggers and pronouns into chains, and describes each."""

from collections import defaultdict

from evcoref.analysis import EVENT_TYPES, REALIS, Analysis, Clustering
from evcoref.document import Document, Event, Mention
from evcoref.events.tree import Tree


def build_document(analysis: Analysis, clustering: Clustering) -> Document:
    tree = Tree(analysis.parse)
    triggers = analysis.triggers
    words, numbers = triggers.words.tolist(), clustering.chains.tolist()
    chains: dict[int, dict[int, Mention]] = defaultdict(dict)
    for word, number, kind, realis, confidence in zip(
        words, numbers, triggers.types.tolist(), triggers.realis.tolist(),
        triggers.confidence.tolist(), strict=True,
    ):  # fmt: skip
        chains[number][word] = Mention(
            kind="trigger", start_char=tree.starts[word], end_char=tree.ends[word],
            sentence=tree.sentences[word], text=tree.form(word), lemma=tree.lemmas[word],
            type=EVENT_TYPES[kind], realis=REALIS[realis], confidence=round(confidence, 3),
        )  # fmt: skip
    for link in analysis.pronouns:
        chain, word = chains[numbers[link.antecedent]], link.word
        antecedent = chain[words[link.antecedent]]
        chain[word] = Mention(
            kind="pronoun", start_char=tree.starts[word], end_char=tree.ends[word],
            sentence=tree.sentences[word], text=tree.form(word), lemma=tree.lemmas[word],
            type=antecedent.type, realis=antecedent.realis, confidence=round(link.confidence, 3),
            antecedent_start_char=antecedent.start_char,
        )  # fmt: skip
    main = max(chains.values(), key=len, default=None)
    return Document(
        text=tree.text,
        events=tuple(_event(tree, chain, chain is main) for chain in chains.values()),
        n_words=len(tree.starts),
        solver="optimal" if clustering.optimal else "limit",
    )


def _event(tree: Tree, chain: dict[int, Mention], is_main: bool) -> Event:
    word, first = next(iter(chain.items()))
    sentence = tree.sentence_of(word)
    return Event(
        mentions=tuple(chain[word] for word in sorted(chain)),
        lemma=first.lemma,
        type=first.type,
        realis=first.realis,
        agent=None,
        patient=None,
        is_main=is_main,
        context=tree.quote(sentence[0], sentence[-1]),
    )
