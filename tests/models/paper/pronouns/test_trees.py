import pytest
from stanza.models.constituency.tree_reader import read_trees

from evcoref.models.paper.pronouns.anaphors import Anaphor, Predicate
from evcoref.models.paper.pronouns.discourse import Discourse
from evcoref.models.paper.pronouns.trees import MOST_DEPTH, Expansion, branches, expand

SENTENCES = """
(S (NP (NNS owners)) (VP (VBD shut) (NP (DT the) (NN mill)) (SBAR (IN as) (S (NP (PRP it)) (VP (VBD lost))))))
(S (NP (DT that)) (VP (VBD cost) (NP (NNS jobs))))
"""  # noqa: E501
SHUT, IT, LOST, THAT, COST = 1, 5, 6, 7, 8


def plain(node):
    return (node.label, *map(plain, node.children))


def written(tree):
    return f"({tree[0]} {' '.join(map(written, tree[1:]))})" if len(tree) > 1 else tree[0]


class Words:
    lemmas = tuple(word for tree in read_trees(SENTENCES) for word in tree.leaf_labels())


def expanded(expansion, candidate=SHUT, pronoun=THAT):
    trees = map(plain, read_trees(SENTENCES))
    forest = dict(enumerate(b for n, tree in enumerate(trees) for b in branches(tree, n)))
    candidates = [Predicate(LOST, LOST), Predicate(SHUT, SHUT)]
    anaphor = Anaphor(word=pronoun, own_verb=COST, candidates=candidates, earlier_pronouns=[IT])
    discourse = Discourse(Words, [anaphor], forest)
    return written(discourse.tree(anaphor, Predicate(candidate, candidate), expansion))


@pytest.mark.parametrize(
    ("expansion", "beside_candidate", "beside_pronoun"),
    [
        (Expansion.MIN, "", ""),
        (Expansion.SIMPLE, " NP", ""),
        (
            Expansion.FULL,
            " (NP (DT the) (NN mill)) (SBAR (IN as) (S (NP (PRP it)) (VP (VBD lost))))",
            "",
        ),
        (Expansion.EAP, "", " (VP (VBD cost))"),
        (Expansion.EAC, " (SBAR (S (VP (VBD lost))))", ""),
        (Expansion.EPC, " (SBAR (S (NP (PRP it))))", ""),
        (Expansion.SYSTEM, " (SBAR (S (NP (PRP it)) (VP (VBD lost))))", " (VP (VBD cost))"),
    ],
)
def test_what_each_expansion_adds_to_the_path(expansion, beside_candidate, beside_pronoun):
    assert expanded(expansion) == (
        f"(VNODE (S (VP (VBD-E1 shut){beside_candidate})) (S (NP (DT-E2 that)){beside_pronoun}))"
    )


def test_only_what_stands_between_the_two_competes():
    assert expanded(Expansion.EAC | Expansion.EPC, LOST) == expanded(Expansion.MIN, LOST)


def test_within_a_sentence_the_root_is_the_lowest_common_node():
    assert expanded(Expansion.MIN, pronoun=IT) == "(VP (VBD-E1 shut) (SBAR (S (NP (PRP-E2 it)))))"


def test_a_very_deep_tree_is_made_flat_and_keeps_its_words_in_order():
    tree = ("NN", ("end",))
    for _ in range(120):
        tree = ("VP", ("VB", ("go",)), tree)
    forest = dict(enumerate(branches(tree, 0)))
    assert len(set(forest.values())) == 121 and sorted(forest, key=forest.get) == list(range(121))
    assert max(map(len, forest.values())) == MOST_DEPTH + 2
    assert written(expand(forest, "x" * 121, 119, 120, [], Expansion.MIN)).count("x") == 2
