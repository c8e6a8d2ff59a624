"""How far from the lane an opponent can be and still take the ball: a small model that is distilled into a tree.

Each point of the lane has a reach. With `gone` and `left` the metres of the lane before and after the point,

    reach  = min(max(a,  b + c gone + d gone/length),  e + f left + g length)
    blur   = exp(h) + exp(i) gone
    margin = (distance of the nearest opponent - reach) / blur

So the reach is what an opponent has standing still, grows with the time that the ball takes, and shrinks where the
receiver gets there first. The chance of the pass is the logistic function of its smallest margin, less a share,
logistic(j), that fails however clear the lane. All ten numbers are fitted: so few that a hundred passes fix them well.
"""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from touchline.compiled import kernel
from touchline.features import CLEARANCES
from touchline.features.passes import LANE_POINTS
from touchline_learner.passing.examples import Examples, Floats

SHARES = np.array(LANE_POINTS) / 100

# A vague prior, which a few passes overrule. Only the first is firm: the server lets anyone kick a ball a metre away.
START = np.array([1.0, 0.0, 0.2, 1.0, 0.0, 0.5, 0.0, -1.5, -3.0, -4.5])
SPREAD = np.array([0.2, 1.0, 0.15, 1.5, 2.0, 0.5, 0.1, 1.0, 1.0, 1.0])
DRIFT = np.array([1e-3, 1e-3, 0.05, 1e-3, 1e-3, 1e-3, 0.06, 1e-3, 1e-3, 1e-3])
"""How far the newest passes may move each weight. An opponent's speed shows in c and g."""
LATELY = 110
CHANGE = np.array([0.15, 0.3, 0.12, 0.5, 0.7, 0.15, 0.15, 0.1, 0.1, 0.1])
"""The same after a change. The blur is held: else passes that all succeed would only sharpen the old edge."""
SURPRISE = 0.003
"""No pass is surer than this to end either way, so one freak outcome cannot drag the fit."""
SURE = 30.0
"""A margin beyond which nothing changes."""
MAX_STEPS = 30


@dataclass(frozen=True)
class Reach:
    weights: Floats

    @classmethod
    def fit(cls, examples: Examples, start: Floats = START, spread: Floats = SPREAD) -> Self:
        """The most probable weights, by Fisher scoring. A step that does not help is halved."""
        lanes, precision = _lanes(examples), spread**-2
        best, least_loss, step = start, math.inf, start * 0
        chances, pulls = _room(examples)
        enough = 0.02 + 2e-5 * len(examples)
        for _ in range(MAX_STEPS):
            weights = best + step
            loss = _score(weights, *lanes, examples.completed, chances, pulls) + precision @ (weights - start) ** 2 / 2
            if loss < least_loss:
                products = pulls @ pulls.T
                slope = products[-1, :-1] + precision * (start - weights)
                best, least_loss = weights, float(loss)
                step = np.linalg.solve(products[:-1, :-1] + np.diag(precision), slope).astype(float)
                promise = slope @ step / 2
                step /= max(1, abs(step / spread).max())
            else:
                step, promise = step / 2, promise / 2
            if promise < enough:
                break
        return cls(best)

    def lately(self, examples: Examples) -> Self:
        """Nudged towards the newest passes, which follows a change that is too small to be noticed."""
        return self.fit(examples[-LATELY:], self.weights, DRIFT)

    def after_change(self, examples: Examples) -> Self:
        """Fitted to a changed opponent. His passes were all advised, so they say little about the rest of the shape."""
        return self.fit(examples, self.weights, CHANGE)

    def chances(self, examples: Examples) -> Floats:
        """The probability that each pass is completed."""
        chances, pulls = _room(examples)
        _score(self.weights, *_lanes(examples), examples.completed, chances, pulls)
        return chances

    def radii(self, length: float, chance: float) -> list[float]:
        """For each point of the lane, the distance of an opponent who would leave a pass this chance."""
        margin = math.log(chance / (1 - chance))
        near, far = np.exp(self.weights[7:9]).tolist()
        return [
            _reach(self.weights, share, length)[0] + margin * (near + far * share * length) for share in SHARES.tolist()
        ]


def _room(examples: Examples) -> tuple[Floats, Floats]:
    return np.empty(len(examples)), np.empty((len(START) + 1, len(examples)))


def _lanes(examples: Examples) -> tuple[Floats, Floats]:
    return np.ascontiguousarray(examples.table(CLEARANCES).T), np.ascontiguousarray(examples.columns["length"])


@kernel
def _reach(weights: Floats, share: float, length: float) -> tuple[float, float, float]:
    """The reach at a point of the lane, and its growing and its shrinking term."""
    growing = weights[1] + weights[2] * share * length + weights[3] * share
    shrinking = weights[4] + weights[5] * (1 - share) * length + weights[6] * length
    return min(max(weights[0], growing), shrinking), growing, shrinking


@kernel
def _score(
    weights: Floats, clearances: Floats, lengths: Floats, completed: NDArray[np.bool_], chances: Floats, pulls: Floats
) -> float:
    """The log loss. Fills in the chances, and `pulls`: a row for each weight, then the residuals.

    Each pass's pulls are over the standard deviation of its outcome, so that their products are Fisher's information.
    """
    margins, shares = np.empty(len(lengths), np.float64), np.empty(len(lengths), np.float64)
    near, far = math.exp(weights[7]), math.exp(weights[8])
    slip = 1 / (1 + math.exp(-weights[9]))
    span = (1 - 2 * SURPRISE) * (1 - slip)
    for point in range(len(SHARES)):
        share = SHARES[point]
        for row in range(len(lengths)):
            gap = clearances[point, row] - _reach(weights, share, lengths[row])[0]
            margin = min(np.divide(gap, near + far * share * lengths[row]), SURE)
            tighter = (point == 0) | (margin < margins[row])
            margins[row], shares[row] = margin if tighter else margins[row], share if tighter else shares[row]
    loss = 0.0
    for row in range(len(lengths)):
        length, margin, share = lengths[row], margins[row], shares[row]
        logistic = 1 / (1 + math.exp(-max(margin, -SURE)))
        chance = chances[row] = SURPRISE + span * logistic
        loss -= math.log(chance if completed[row] else 1 - chance)

        # How the chance changes with each weight. Of the reach's three terms, only the one that set it has a say.
        reach, growing, shrinking = _reach(weights, share, length)
        gone, spread = share * length, math.sqrt(chance * (1 - chance))
        pull = -span * logistic * (1 - logistic) / ((near + far * gone) * spread)
        down, up = pull * (reach == shrinking), pull * (reach == growing < shrinking)
        pulls[0, row] = pull - up - down
        pulls[1, row], pulls[2, row], pulls[3, row] = up, up * gone, up * share
        pulls[4, row], pulls[5, row], pulls[6, row] = down, down * (length - gone), down * length
        pulls[7, row], pulls[8, row] = pull * margin * near, pull * margin * far * gone
        pulls[9, row] = -span * logistic * slip / spread
        pulls[10, row] = (completed[row] - chance) / spread
    return loss
