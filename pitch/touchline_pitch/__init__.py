"""The other side of the wire: coachable players, the drill's trainer and a practice server."""
