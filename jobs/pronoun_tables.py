"""Rebuild Kong & Zhou's tables 3-5 by 10-fold cross-validation on pronoun corpora."""

import argparse
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from evcoref.corpus import read_corpus
from evcoref.errors import EvcorefError


def tables(options: argparse.Namespace) -> Iterator[str]:
    from evcoref.models.folder import SHIPPED
    from evcoref.models.paper.pronouns.svm import PronounSvm
    from evcoref.training.paper.cache import CachedParser
    from evcoref.training.paper.pronoun_cases import find_cases, read_examples
    from evcoref.training.paper.pronoun_tables import cross_validation_tables, held_out_table

    corpora = {path.name: read_corpus(path) for path in sorted(options.corpus)}
    with closing(CachedParser(options.cache, options.stanza)) as parser:
        if options.shipped:
            svm = PronounSvm.read(SHIPPED / "paper")
            for name, documents in corpora.items():
                examples = read_examples(documents, parser)
                yield held_out_table(name, examples, find_cases(examples, parser), svm)
        else:
            examples = read_examples([d for corpus in corpora.values() for d in corpus], parser)
            yield from cross_validation_tables(examples, find_cases(examples, parser), options.seed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="+", type=Path, help="files with labelled pronouns")
    parser.add_argument(
        "--shipped", action="store_true", help="instead, score the shipped SVM on each file"
    )
    parser.add_argument("--stanza", metavar="official|DIR", help="other Stanza models")
    parser.add_argument("--cache", type=Path, metavar="DIR", help="where parses are kept")
    parser.add_argument("--seed", type=int, default=0, help="of the folds and of the sampling")
    try:
        for table in tables(parser.parse_args()):
            print(table, flush=True)
    except EvcorefError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
