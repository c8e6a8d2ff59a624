"""Game logs of every format, plain or compressed."""
