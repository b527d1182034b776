"""The sentence that an event row quotes."""

from evcoref.events.tree import Tree

# Every event of a sentence repeats it, and a text with no full stops may be one sentence.
MAX_CONTEXT_CHARACTERS = 1000


def context(tree: Tree, word: int) -> str:
    """The word's sentence. A very long one is cut to the part around the word."""
    sentence = tree.sentence_of(word)
    first, last = sentence[0], sentence[-1]
    if tree.ends[last] - tree.starts[first] <= MAX_CONTEXT_CHARACTERS:
        return tree.quote(first, last)
    half = MAX_CONTEXT_CHARACTERS // 2
    start = max(tree.starts[first], tree.starts[word] - half)
    end = min(tree.ends[last], tree.starts[word] + half)
    words = tree.text[start:end].split()
    if start > tree.starts[first]:
        words[0] = "…"
    if end < tree.ends[last]:
        words[-1] = "…"
    return " ".join(words)
