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
MAX_STEPS = 30


@dataclass(frozen=True)
class Reach:
    weights: Floats

    @classmethod
    def fit(cls, examples: Examples, start: Floats = START, spread: Floats = SPREAD) -> Self:
        """The most probable weights, by Fisher scoring. A step that does not help is halved."""
        lanes, precision = _lanes(examples), spread**-2
        best, least_loss, step = start, math.inf, start * 0
        enough = 0.02 + 2e-5 * len(examples)
        for _ in range(MAX_STEPS):
            weights = best + step
            slope, information = precision * (start - weights), np.diag(precision)
            loss = slope @ (start - weights) / 2
            loss += _score(weights, *lanes, examples.completed, np.empty(len(examples)), slope, information)
            if loss < least_loss:
                best, least_loss, step = weights, float(loss), np.linalg.solve(information, slope).astype(float)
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
        chances, size = np.empty(len(examples)), len(START)
        _score(self.weights, *_lanes(examples), examples.completed, chances, np.zeros(size), np.zeros((size, size)))
        return chances

    def radii(self, length: float, chance: float) -> list[float]:
        """For each point of the lane, the distance of an opponent who would leave a pass this chance."""
        margin = math.log(chance / (1 - chance))
        near, far = np.exp(self.weights[7:9]).tolist()
        return [
            _reach(self.weights, share, length)[0] + margin * (near + far * share * length) for share in SHARES.tolist()
        ]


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
    weights: Floats,
    clearances: Floats,
    lengths: Floats,
    completed: NDArray[np.bool_],
    chances: Floats,
    slope: Floats,
    information: Floats,
) -> float:
    """The log loss. Fills in the chances, and adds the log likelihood's slope and Fisher information to those given."""
    near, far = math.exp(weights[7]), math.exp(weights[8])
    slip = 1 / (1 + math.exp(-weights[9]))
    span = (1 - 2 * SURPRISE) * (1 - slip)
    loss = 0.0
    for row in range(len(lengths)):
        length, margin, share = lengths[row], 30.0, 0.0
        for point in range(len(SHARES)):
            reach = _reach(weights, SHARES[point], length)[0]
            here = (clearances[point, row] - reach) / (near + far * SHARES[point] * length)
            if here < margin:
                margin, share = here, SHARES[point]
        logistic = 1 / (1 + math.exp(-max(margin, -30.0)))
        chance = chances[row] = SURPRISE + span * logistic
        loss -= math.log(chance if completed[row] else 1 - chance)

        # How the margin changes with each weight, but for a common factor. Only the term that set the reach has a say.
        reach, growing, shrinking = _reach(weights, share, length)
        gone, down, up = share * length, 1.0 * (reach == shrinking), 1.0 * (reach == growing < shrinking)
        still, left, blur = 1 - up - down, length - gone, near + far * gone
        slips = slip * blur / max(1 - logistic, 1e-13)
        pulls = (
            still,
            up,
            up * gone,
            up * share,
            down,
            down * left,
            down * length,
            margin * near,
            margin * far * gone,
            slips,
        )
        scale = -span * logistic * max(1 - logistic, 1e-13) / blur
        weight = scale / (chance * (1 - chance))
        for one in range(len(pulls)):
            slope[one] += weight * (completed[row] - chance) * pulls[one]
            for other in range(len(pulls)):
                information[one, other] += weight * scale * pulls[one] * pulls[other]
    return loss
