"""Gathers triggers and pronouns into chains."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from evcoref.analysis import EVENT_TYPES, REALIS, Analysis, Clustering, Triggers
from evcoref.document import Document, Mention
from evcoref.events.centrality import main_chain
from evcoref.events.chains import Chain, describe
from evcoref.events.tree import Tree


def build_document(analysis: Analysis, clustering: Clustering) -> Document:
    words = analysis.triggers.words
    antecedents = {int(link.word): int(words[link.antecedent]) for link in analysis.pronouns}
    tree = Tree(analysis.parse, antecedents)
    chains = _chains(tree, analysis, clustering)
    main = main_chain(tree, chains)
    return Document(
        text=tree.text,
        events=tuple(describe(tree, chain, is_main=chain is main) for chain in chains),
        n_words=len(tree.starts),
        solver="optimal" if clustering.optimal else "limit",
    )


def _chains(tree: Tree, analysis: Analysis, clustering: Clustering) -> list[Chain]:
    """In the order of their first mentions."""
    numbers, triggers = clustering.chains.tolist(), list(_triggers(tree, analysis.triggers))
    mentions = {
        word: (number, each) for number, (word, each) in zip(numbers, triggers, strict=True)
    }
    for link in analysis.pronouns:
        antecedent = triggers[link.antecedent][1]
        pronoun = replace(
            antecedent,
            kind="pronoun",
            start_char=tree.starts[link.word],
            end_char=tree.ends[link.word],
            sentence=tree.sentences[link.word],
            text=tree.form(link.word),
            lemma=tree.lemmas[link.word],
            confidence=round(float(link.confidence), 3),
            antecedent_start_char=antecedent.start_char,
        )
        mentions.setdefault(int(link.word), (numbers[link.antecedent], pronoun))
    chains: dict[int, dict[int, Mention]] = defaultdict(dict)
    for word, (number, mention) in sorted(mentions.items()):
        chains[number][word] = mention
    return list(chains.values())


def _triggers(tree: Tree, triggers: Triggers) -> Iterator[tuple[int, Mention]]:
    columns = (triggers.words, triggers.types, triggers.realis, triggers.confidence)
    for word, kind, realis, confidence in zip(*(each.tolist() for each in columns), strict=True):
        yield (
            word,
            Mention(
                kind="trigger",
                start_char=tree.starts[word],
                end_char=tree.ends[word],
                sentence=tree.sentences[word],
                text=tree.form(word),
                lemma=tree.lemmas[word],
                type=EVENT_TYPES[kind],
                realis=REALIS[realis],
                confidence=round(confidence, 3),
            ),
        )
