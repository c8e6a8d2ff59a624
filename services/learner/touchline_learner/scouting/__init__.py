"""Scouting an opponent from past matches, after Kuhlmann, Stone and Lallinger, and following him in the match."""
