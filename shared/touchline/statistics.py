"""Intervals and tests for shares of passes."""

import math

import numpy as np

Z_95 = 1.959964


def wilson_interval(hits: float, trials: float, z: float = Z_95) -> tuple[float, float]:
    """Wilson's score interval, which stays honest for few trials and for shares near 0 or 1."""
    if trials == 0:
        return 0.0, 1.0
    centre = (hits + z * z / 2) / (trials + z * z)
    half = z * math.sqrt(hits * (trials - hits) / trials + z * z / 4) / (trials + z * z)
    return max(0.0, centre - half), min(1.0, centre + half)


def ratio_interval(hits: int, trials: int, base_hits: int, base_trials: int) -> tuple[float, float]:
    """The 95% interval of one share over another: Katz's log method, with a half added so that none is allowed."""
    ours, base = hits + 0.5, base_hits + 0.5
    ratio = (ours / (trials + 0.5)) / (base / (base_trials + 0.5))
    spread = math.exp(Z_95 * math.sqrt(1 / ours - 1 / (trials + 0.5) + 1 / base - 1 / (base_trials + 0.5)))
    return (ratio / spread if hits else 0.0), ratio * spread


def fisher_p(hits: int, trials: int, base_hits: int, base_trials: int) -> float:
    """Fisher's exact test, two-sided, that two shares are the same.

    Written out because importing scipy.stats would add a second to the start of every service.
    """
    all_hits = hits + base_hits
    fewest, most = max(0, all_hits - base_trials), min(trials, all_hits)
    k = np.arange(fewest, most, dtype=float)
    # Each hypergeometric probability follows from the one before.
    steps = np.log((trials - k) * (all_hits - k) / ((k + 1) * (base_trials - all_hits + k + 1)))
    logs = np.concatenate(([0.0], np.cumsum(steps)))
    weights = np.exp(logs - logs.max())
    return min(1.0, float(weights[logs <= logs[hits - fewest] + 1e-7].sum() / weights.sum()))
