"""The base of the errors that are the user's to mend."""


class TouchlineError(Exception):
    """Bad input, or a peer that is missing or refuses. Commands print it as one line, without a traceback."""
