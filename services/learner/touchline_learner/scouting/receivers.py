"""How likely each team-mate is to get the ball: one model for all passers, which scores each candidate.

A match has some seventy completed passes a team. That is enough for a dozen weights, and far too few for a tree a
player. The model is a conditional logit: a candidate's odds against the others are the exponential of his score.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from touchline.advice.attack import GOAL
from touchline.features import Passes, measure
from touchline.features.passes import Floats
from touchline.rcss.pitch import TEAM_SIZE
from touchline_learner.scouting.scenes import Scenes

_SHRINKAGE = 1.0
_LANE = ("cone", "clear_30", "clear_70", "clear_100")


@dataclass(frozen=True)
class Candidates:
    """Each team-mate of the player on the ball, in each scene. Arrays are (scenes, 11)."""

    scenes: Scenes
    passer: NDArray[np.int64]

    @cached_property
    def eligible(self) -> NDArray[np.bool_]:
        eligible: NDArray[np.bool_] = ~np.isnan(self.scenes["players"][:, :TEAM_SIZE, 0])
        eligible[np.arange(len(eligible)), self.passer] = False
        return eligible

    @cached_property
    def places(self) -> Floats:
        places: Floats = np.nan_to_num(self.scenes["players"][:, :TEAM_SIZE])
        return places

    @cached_property
    def offsets(self) -> Floats:
        """From the ball."""
        offsets: Floats = self.places - self.scenes["ball"][:, None]
        return offsets

    @cached_property
    def lanes(self) -> dict[str, Floats]:
        passers = self.places[np.arange(len(self.passer)), self.passer].repeat(TEAM_SIZE, axis=0)
        opponents = self.scenes["players"][:, TEAM_SIZE:].repeat(TEAM_SIZE, axis=0)
        values = measure(Passes(passers, self.places.reshape(-1, 2), opponents), _LANE)
        return {name: column.reshape(-1, TEAM_SIZE) for name, column in zip(_LANE, values.T, strict=True)}

    def terms(self) -> Floats:
        """(scenes, 11, terms). Logarithms, where a metre matters less the more there are."""
        ahead, aside = self.offsets[..., 0], abs(self.offsets[..., 1])
        length = np.hypot(ahead, aside)
        to_goal = np.linalg.norm(self.places - GOAL, axis=2)
        spans = (length, np.hypot(ahead - 10, aside), *(lane.clip(max=30) for lane in self.lanes.values()))
        return np.stack(
            [*(each / 10 for each in (ahead, abs(ahead), aside, length, to_goal)), *np.log1p(spans)], axis=2
        )


def fit_weights(passes: Candidates, receivers: NDArray[np.int64]) -> Floats:
    terms, every = passes.terms(), np.arange(len(receivers))

    def loss(weights: Floats) -> tuple[float, Floats]:
        chances = _log_chances(terms @ weights, passes)
        misses = np.exp(chances)
        misses[every, receivers] -= 1
        slope = np.tensordot(misses, terms, 2) + _SHRINKAGE * weights
        return float(_SHRINKAGE * weights @ weights / 2 - chances[every, receivers].sum()), slope

    weights: Floats = minimize(loss, np.zeros(terms.shape[2]), jac=True, method="L-BFGS-B").x
    return weights


def chances(candidates: Candidates, weights: Floats) -> Floats:
    return np.exp(_log_chances(candidates.terms() @ weights, candidates))


def _log_chances(scores: Floats, candidates: Candidates) -> Floats:
    return log_softmax(np.where(candidates.eligible, scores, -1e6), axis=1)
