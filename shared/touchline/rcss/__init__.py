"""What rcssserver says and writes: frames, parameters, the coach port and game logs."""
