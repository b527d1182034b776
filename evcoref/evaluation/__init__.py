"""Metrics, and the reports of `evcoref evaluate`."""
