"""The recipe of the compact Stanza models: `python -m evcoref.training.stanza --help`."""
