"""Trainers for both models and the search for decoder weights."""
