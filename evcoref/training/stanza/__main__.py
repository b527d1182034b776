"""Train the compact Stanza models again. It takes about an hour on one core."""

import argparse
from pathlib import Path

from evcoref.errors import EvcorefError


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m evcoref.training.stanza", description=__doc__)
    parser.add_argument("treebanks", type=Path, help="the folder described in docs/paper-model.md")
    parser.add_argument("--output", type=Path, required=True, help="a folder for --stanza")
    parser.add_argument("--time-scale", type=float, default=1.0, help="multiplies the time limits")
    options = parser.parse_args()

    from evcoref.training.stanza.data import write_training_files, write_word_vectors
    from evcoref.training.stanza.processors import export, train_processors

    work = options.output / "training"
    try:
        work.mkdir(parents=True, exist_ok=True)
        write_training_files(options.treebanks, work)
        write_word_vectors(work)
        train_processors(work, options.time_scale)
        export(work, options.output)
    except (EvcorefError, OSError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
