"""Learning from a stream of passes that the advice itself selects."""
