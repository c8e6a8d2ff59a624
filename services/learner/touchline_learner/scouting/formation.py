"""Learning a formation: a home and a ball attraction for each role."""

from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np

from touchline.features.passes import Floats
from touchline.messages.scouting import ROLES, Pair, Phase, Place, Play, Role
from touchline.rcss.modes import MODE
from touchline.rcss.pitch import TEAM_SIZE
from touchline_learner.scouting.scenes import Scenes, open_play, thinned

X_EDGES = (-99, -28, 0, 28, 99)
Y_EDGES = (-99, -12, 12, 99)
MAX_SCENES = 40_000
"""More make no difference that a player could act on."""

PAPER_ATTRACTION = np.array([(0.05, 0.1), *[(0.5, 0.25)] * 4, *[(0.6, 0.35)] * 3, *[(0.55, 0.25)] * 3])
"""The paper picked one for each position and does not list them. These are round figures for each line."""

_SET_PLAYS: dict[Play, tuple[str, ...]] = {
    "kick_in_our": ("kick_in_l", "corner_kick_l"),
    "kick_in_opp": ("kick_in_r", "corner_kick_r"),
    "free_kick_our": ("free_kick_l", "indirect_free_kick_l"),
    "free_kick_opp": ("free_kick_r", "indirect_free_kick_r"),
    "goal_kick_our": ("goal_kick_l",),
    "goal_kick_opp": ("goal_kick_r",),
}
_PRIOR_SCENES = 2
"""A zone's fit starts from the whole pitch's, which counts as this many scenes at each corner of a 20 m square."""
_ROUNDS = 4

Fit = tuple[Floats, Floats]
"""Homes and attractions, each (11, 2). NaN for a role that nobody played."""


def paper_formation(play: Scenes) -> list[Phase]:
    """Each player's mean position as his home."""
    team = play["players"][:, :TEAM_SIZE]
    seen = (~np.isnan(team)).sum(axis=0)
    homes = np.nansum(team, axis=0) / np.where(seen > 0, seen, np.nan)
    return [Phase(play="any", places=_places((homes, PAPER_ATTRACTION)), frames=len(play))]


def fitted_formation(play: Scenes, set_plays: bool) -> list[Phase]:
    """A fit for each zone of the ball, with and without it, and for each set play."""
    scenes = thinned(open_play(play), MAX_SCENES)
    overall = fit(scenes)
    attacking, defending = scenes[scenes["holder"] < TEAM_SIZE], scenes[scenes["holder"] >= TEAM_SIZE]
    ours, theirs = fit(attacking, overall), fit(defending, overall)
    phases = [*_zones("attacking", attacking, ours), *_zones("defending", defending, theirs)]
    if set_plays:
        phases.append(_kick_off(play, overall))
        for name, modes in _SET_PLAYS.items():
            taken = play[np.isin(play["mode"], [MODE[mode] for mode in modes])]
            places = _places(fit(taken, ours if name.endswith("_our") else theirs))
            phases.append(Phase(play=name, places=places, frames=len(taken)))
    return phases


def posts(play: Scenes) -> dict[Role, Place]:
    """Roughly where each role defends, in one fit."""
    scenes = thinned(open_play(play), MAX_SCENES)
    return _places(fit(scenes[scenes["holder"] >= TEAM_SIZE], fit(scenes)))


def fit(scenes: Scenes, prior: Fit | None = None) -> Fit:
    """The places with the least mean distance to the players, by reweighted least squares.

    Squares alone would drag a place towards wherever its player once chased the ball.
    """
    ball, team = scenes["ball"], scenes["players"][:, :TEAM_SIZE]
    if prior:
        around = (ball.mean(axis=0) if len(ball) else 0) + np.array([*product((-10, 10), repeat=2)] * _PRIOR_SCENES)
        ball, team = np.concatenate([ball, around]), np.concatenate([team, prior[0] + prior[1] * around[:, None]])
    present = ~np.isnan(team[..., 0])
    ball, team, weights = ball[:, None], np.nan_to_num(team), present.astype(np.float64)
    for _ in range(_ROUNDS + 1):
        shares = (weights / np.maximum(weights.sum(axis=0), 1e-9))[..., None]
        mean_ball, mean_place = (shares * ball).sum(axis=0), (shares * team).sum(axis=0)
        spread = shares * (ball - mean_ball)
        attractions = ((spread * team).sum(axis=0) / ((spread * ball).sum(axis=0) + 1e-3)).clip(-0.5, 1.5).round(2)
        homes = mean_place - attractions * mean_ball
        misses = team - homes - attractions * ball
        weights = present / np.maximum(np.hypot(misses[..., 0], misses[..., 1]), 1)
    return np.where(present.any(axis=0)[:, None], homes, np.nan), attractions


def _zones(play: Play, scenes: Scenes, prior: Fit) -> Iterator[Phase]:
    for (left, right), (top, bottom) in product(pairwise(X_EDGES), pairwise(Y_EDGES)):
        inside = scenes[((scenes["ball"] >= (left, top)) & (scenes["ball"] < (right, bottom))).all(axis=1)]
        places = _places(fit(inside, prior))
        yield Phase(play=play, zone=((left, top), (right, bottom)), places=places, frames=len(inside))


def _kick_off(play: Scenes, overall: Fit) -> Phase:
    """Fixed places in our own half: after a goal, the ball is still in the net."""
    theirs, ours = (play[play["mode"] == MODE[mode]] for mode in ("kick_off_r", "kick_off_l"))
    taken = theirs if len(theirs) else ours
    homes = fit(taken)[0] if len(taken) else overall[0] * (0.8, 1) - (10, 0)
    homes[:, 0] = homes[:, 0].clip(max=-1)
    return Phase(play="kick_off", places=_places((homes, np.zeros_like(homes))), frames=len(taken))


def _places(fitted: Fit) -> dict[Role, Place]:
    def pair(values: Floats, digits: int) -> Pair:
        x, y = values.clip(-200, 200).round(digits) + 0.0
        return x, y

    return {
        role: Place(home=pair(home, 1), attraction=pair(attraction, 2))
        for role, home, attraction in zip(ROLES, *fitted, strict=True)
        if not np.isnan(home).any()
    }
