"""The practice pitch: as much of rcssserver 19 as drills need, on the same protocol."""
