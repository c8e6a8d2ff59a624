"""Passes, shots and the rest, detected from frames alone."""
