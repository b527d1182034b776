"""Training of the `paper` model."""

from evcoref.training.paper.trainer import train_paper

__all__ = ["train_paper"]
