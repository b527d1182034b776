"""Which it, this and that are pronouns. The tagger's word is not enough."""

from evcoref.analysis import PRONOUNS, Parse

_NOMINAL = ("nsubj", "obj", "iobj", "obl", "nmod", "root")
_OPENERS = ("CCONJ", "SCONJ", "ADV", "INTJ")


def is_pronoun(parse: Parse, word: int) -> bool:
    return is_tagged_pronoun(parse, word) or _is_mistagged_pronoun(parse, word)


def is_tagged_pronoun(parse: Parse, word: int) -> bool:
    is_relative = parse.xpos[word] == "WDT"
    return parse.upos[word] == "PRON" and not is_relative and _has_the_form(parse, word)


def _has_the_form(parse: Parse, word: int) -> bool:
    return parse.form(word).lower() in PRONOUNS


def _is_mistagged_pronoun(parse: Parse, word: int) -> bool:
    """Taken for a relative, a conjunction or a determiner, as in "and that cost 300 jobs"."""
    if not _has_the_form(parse, word):
        return False
    before = _word_before(parse, word)
    if before is None or parse.xpos[before] in ("WP", "WRB") or parse.lemmas[before] == "so":
        return _is_argument(parse, word)
    if _opens_relative_clause(parse, word):
        return False
    if parse.xpos[word] != "WDT" and parse.relations[word].startswith(_NOMINAL):
        return True
    return parse.upos[before] in (*_OPENERS, "VERB", "AUX", "ADP") and _is_argument(parse, word)


def _is_argument(parse: Parse, word: int) -> bool:
    """A conjunction is followed by its clause's subject, never straight by the verb."""
    if parse.relations[word].startswith(_NOMINAL):
        return True
    following = parse.xpos[word + 1] if word + 1 < len(parse.xpos) else "."
    return parse.relations[word] != "det" and following in ("MD", "VBD", "VBZ", ".")


def _opens_relative_clause(parse: Parse, word: int) -> bool:
    """Its own, or one coordinated with an earlier: "a plan that failed and that cost jobs"."""
    clause = parse.heads[word]
    while clause >= 0 and parse.relations[clause] == "conj":
        clause = parse.heads[clause]
    return clause >= 0 and parse.relations[clause].endswith(":relcl")


def _word_before(parse: Parse, word: int) -> int | None:
    """In the same sentence, punctuation aside."""
    for other in range(word - 1, -1, -1):
        if parse.sentences[other] != parse.sentences[word]:
            break
        if parse.upos[other] != "PUNCT":
            return other
    return None
