"""Eleven coachable players for rcssserver, with fullstate."""
