"""The passing drill: its set-ups and rules, its players and its trainer."""
