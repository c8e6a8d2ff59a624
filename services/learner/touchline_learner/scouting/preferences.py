"""The receivers' model, distilled into a list that players can follow.

The model judges every moment on the ball, not only those that ended in a pass, so the list is chosen on many times
more examples than there were passes. It is chosen for the share of receivers that it is expected to name.
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from touchline.features.passes import Floats
from touchline.messages.scouting import Preference
from touchline_learner.scouting.receivers import Candidates

BEHIND = (-30, -15, -7, -2, 2)
AHEAD = (13, 21, 35)
WIDE = (4, 7, 10, 14, 19, 26, 40)
CONES = (None, 2, 3.5, 5.5, 9)
LENGTH = 24
"""As many as fit one define message, with the boxes and lanes that they name."""

_KINDS = list(product(BEHIND, AHEAD, WIDE, CONES))
Single = NDArray[np.float32]


def distil(moments: Candidates, chances: Floats) -> list[Preference]:
    """Add whichever preference helps most, wherever in the list; then let each in turn make way for a better."""
    meets = _meets(moments)
    named = meets.sum(axis=2, dtype=np.float32)
    hits = np.einsum("knc,nc->kn", meets, chances.astype(np.float32)) / named.clip(min=1)
    speaks = (named > 0).astype(np.float32)
    chosen: list[int] = []
    for _ in range(LENGTH):
        _insert_best(chosen, hits, speaks)
    for _ in range(2):
        for kind in list(chosen):
            chosen.remove(kind)
            _insert_best(chosen, hits, speaks)
    return [
        Preference(behind=behind, ahead=ahead, wide=wide, cone=cone)
        for behind, ahead, wide, cone in map(_KINDS.__getitem__, chosen)
    ]


def with_evidence(preferences: list[Preference], passes: Candidates, receivers: NDArray[np.int64]) -> list[Preference]:
    undecided, counted = np.ones(len(receivers), np.bool_), []
    for each in preferences:
        meets = _in_box(passes, each.behind, each.ahead, each.wide) & _open(passes, each.cone) & undecided[:, None]
        decided = meets.any(axis=1)
        evidence = {"examples": int(decided.sum()), "hits": int(meets[np.arange(len(meets)), receivers].sum())}
        counted.append(each.model_copy(update=evidence))
        undecided &= ~decided
    return counted


def _meets(moments: Candidates) -> NDArray[np.bool_]:
    """(kinds, moments, 11)"""
    boxes = np.array([_in_box(moments, *box) for box in product(BEHIND, AHEAD, WIDE)])
    lanes = np.array([_open(moments, cone) for cone in CONES])
    meets: NDArray[np.bool_] = (boxes[:, None] & lanes).reshape(len(_KINDS), *moments.eligible.shape)
    return meets


def _in_box(candidates: Candidates, behind: float, ahead: float, wide: float) -> NDArray[np.bool_]:
    x, y = candidates.offsets[..., 0], candidates.offsets[..., 1]
    return candidates.eligible & (x >= behind) & (x <= ahead) & (abs(y) <= wide)


def _open(candidates: Candidates, cone: float | None) -> NDArray[np.bool_]:
    return candidates.eligible if cone is None else candidates.lanes["cone"] > cone


def _insert_best(chosen: list[int], hits: Single, speaks: Single) -> None:
    """Both arrays are (kinds, moments): the chance of naming the receiver, and whether a kind names anybody."""
    silent = np.cumprod([np.ones(hits.shape[1], np.float32), *(1 - speaks[chosen])], axis=0)
    now = (silent[:-1] * hits[chosen]).sum(axis=0)
    gains = hits @ silent.T - speaks @ (silent * now).T
    kind, rank = np.unravel_index(gains.argmax(), gains.shape)
    if gains[kind, rank] > 1e-4 * hits.shape[1]:
        chosen.insert(rank, int(kind))
