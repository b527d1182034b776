"""The one exception that users are meant to read."""


class EvcorefError(Exception):
    """A mistake in a command or its input. The message is one line and says what to do."""
