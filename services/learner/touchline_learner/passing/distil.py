"""The reach model as a tree that players can run: a split by the length of the pass, then a union of discs."""

import math
from itertools import pairwise

import numpy as np

from touchline.features import CLEARANCES
from touchline.messages.models import Node
from touchline_learner.passing.examples import Floats
from touchline_learner.passing.reach import SHARES, Reach

BANDS = 7
"""CLang has no radius that grows with the pass, so each band of lengths gets discs of its own."""
RIM_EVERY = 2
HOPELESS = 0.25
"""Passes with less chance than this are not worth exploring."""
EDGE_SPACING, CORE_SPACING = 0.8, 1.0
"""In radii. Discs that are closer add little to their union, and each costs 80 characters."""


def distil(reach: Reach, lengths: Floats, gamma: float, *, rim: bool) -> list[Node]:
    """Forbid passes whose chance is below gamma. With `rim`, those that are not hopeless get leaves to explore."""
    shortest, longest = np.sqrt(np.quantile(lengths, [0.01, 0.99]))
    edges = sorted(set((np.linspace(shortest, longest, BANDS + 1) ** 2).round(1).tolist()))
    bands = list(pairwise(edges)) or [(edges[0], edges[0])]
    nodes: list[Node] = []
    for band, (low, high) in enumerate(bands):
        length, last = (low + high) / 2, high == edges[-1]
        # What a few bands show carries over to the rest, and a rim in each would need a second define.
        has_rim = rim and (len(bands) - 1 - band) % RIM_EVERY == min(1, len(bands) - 1)
        core = _discs(reach.radii(length, HOPELESS), length, CORE_SPACING) if has_rim else {}
        edge = _discs(reach.radii(length, gamma), length, EDGE_SPACING)
        tests = [(discs, explore) for discs, explore in ((core, False), (edge, has_rim)) if discs]
        if not last:
            nodes.append(Node(at_most={"length": high}, yes=len(nodes) + 1, no=len(nodes) + 2 + 2 * len(tests)))
        for discs, explore in tests:
            nodes += [Node(at_most=discs, yes=len(nodes) + 1, no=len(nodes) + 2), Node(advice="dont", explore=explore)]
        nodes.append(Node(advice="do"))
    return nodes


def _discs(radii: list[float], length: float, spacing: float) -> dict[str, float]:
    """The widest disc and, going out from it both ways, each that is far enough from the one before."""
    widest, places = radii.index(max(radii)), (SHARES * length).tolist()
    kept = [widest]
    for points in (range(widest - 1, -1, -1), range(widest + 1, len(radii))):
        before = widest
        for point in points:
            apart = abs(places[point] - places[before])
            if apart >= spacing * radii[point] and apart + radii[point] > radii[before]:
                kept.append(before := point)
    kept = sorted(point for point in kept if radii[point] > 0.1)
    # Discs a gap apart leave notches between them. This much more radius gives the union its mean width back.
    gaps = [min(places[after] - places[point], radii[point]) for point, after in pairwise([*kept, *kept[-1:]])]
    return {
        CLEARANCES[point]: round(math.sqrt(radii[point] ** 2 + gap**2 / 12), 2)
        for point, gap in zip(kept, gaps, strict=True)
    }
