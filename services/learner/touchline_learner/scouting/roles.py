"""Who plays which role, from where the players stand.

A team's shape is where each role stands from the middle of its outfield players. That changes little as the team
moves up and down, so a few seconds of play show who is who. Here a role is an index of ROLES, and a player is his
uniform number less one.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from touchline.features.passes import Floats
from touchline.rcss.pitch import TEAM_SIZE

Ints = NDArray[np.int64]

KEEPER = 0
USUAL_SHAPE = np.array(
    [(-40, 0), (-13, -5), (-13, 5), (-11, -15), (-11, 15), (-3, 0), (4, -9), (4, 9), (14, -19), (14, 19), (15, 0)],
    np.float64,
)
SIGHTING_CYCLES = 10
MEMORY = 25
"""Sightings over which a player's past places fade to 1/e."""
CONVICTION = 0.3
"""How far players must have gone to each other's places to swap roles: 0 is half way, and 1 all the way."""
PATIENCE = 6
"""Sightings for which that must last."""
NOTICE = 32
"""Sightings that it takes to notice a clean swap, by the three above."""
_GONE = 2
"""Sightings without a player after which his role is vacant."""


def offsets(team: Floats) -> Floats:
    """(sightings, 11, 2) positions, each from the middle of its sighting. The rearmost player is left out of that."""
    present = ~np.isnan(team[..., 0])
    rearmost = np.where(present, team[..., 0], np.inf).argmin(axis=1)
    counted = (present & (np.arange(TEAM_SIZE) != rearmost[:, None]))[..., None]
    middle = np.where(counted, team, 0).sum(axis=1) / np.maximum(counted.sum(axis=1), 1)
    relative: Floats = team - middle[:, None]
    return relative


def mean_shape(sightings: Floats, otherwise: Floats | float = np.nan) -> Floats:
    """The mean of (sightings, 11, 2) offsets, or `otherwise` for whoever is in none."""
    seen = (~np.isnan(sightings)).sum(axis=0)
    return np.where(seen > 0, np.nansum(sightings, axis=0) / np.maximum(seen, 1), otherwise)


def best_fit(places: Floats, shape: Floats, keeper: int | None = None) -> Ints:
    """The player for each role. One whose place is NaN takes a role that is left over."""
    cost = np.nan_to_num(((shape[:, None] - places) ** 2).sum(axis=2))
    if keeper is not None:
        cost[KEEPER, keeper] = -1e12
    players: Ints = linear_sum_assignment(cost)[1]
    return players


class RoleTracker:
    """Follows one team through a match. It changes its mind only on lasting evidence."""

    def __init__(self, shape: Floats, players: Ints) -> None:
        self._shape = shape
        self.players = players.copy()
        """For each role."""
        self._places = np.zeros((TEAM_SIZE, 2))
        self._sightings = np.zeros(TEAM_SIZE)
        self._missed = np.zeros(TEAM_SIZE, np.int64)
        self._doubts = 0

    @property
    def filled(self) -> NDArray[np.bool_]:
        """For each role, whether its player is on the pitch."""
        return self._missed[self.players] < _GONE

    def name_keeper(self, player: int) -> None:
        self.players[self.players == player] = self.players[KEEPER]
        self.players[KEEPER] = player

    def count(self, present: NDArray[np.bool_]) -> None:
        """Note who is on the pitch."""
        self._missed = np.where(present, 0, self._missed + 1)

    def see(self, sighting: Floats, keeper: int | None) -> None:
        """Take the (11, 2) offsets of one sighting."""
        present = ~np.isnan(sighting[:, 0])
        self._sightings += present
        rate = 1 / np.clip(self._sightings, 1, MEMORY)
        self._places += np.where(present[:, None], (sighting - self._places) * rate[:, None], 0)
        convincing = self._convincing(keeper)
        self._doubts = self._doubts + 1 if (convincing != self.players).any() else 0
        if self._doubts >= PATIENCE:
            self.players, self._doubts = convincing, 0

    def _convincing(self, keeper: int | None) -> Ints:
        """The best fit, once every change of role is charged for its length."""
        held = np.empty_like(self._shape)
        held[self.players] = self._shape
        cost = ((self._shape[:, None] - self._places) ** 2).sum(axis=2)
        cost += CONVICTION * ((self._shape[:, None] - held) ** 2).sum(axis=2)
        # An absent player keeps his role, so that his loss does not shuffle the rest.
        absent = (self._missed >= _GONE) | (self._sightings == 0)
        cost[np.flatnonzero(absent[self.players]), self.players[absent[self.players]]] = -1e9
        if keeper is not None:
            cost[KEEPER, keeper] = -1e12
        players: Ints = linear_sum_assignment(cost)[1]
        return players


def roles_through(sightings: Floats, keeper: int | None) -> Ints:
    """The player for each role at each sighting of a past match. Hindsight dates a swap from when it began."""
    opening = mean_shape(sightings[: 4 * MEMORY])
    players = best_fit(opening, USUAL_SHAPE, keeper)
    tracker = RoleTracker(mean_shape(sightings[: 4 * MEMORY, players], USUAL_SHAPE), players)
    timeline = np.tile(players, (len(sightings), 1))
    for index, sighting in enumerate(sightings):
        before = tracker.players
        tracker.count(~np.isnan(sighting[:, 0]))
        tracker.see(sighting, keeper)
        if tracker.players is not before:
            timeline[max(index - NOTICE, 0) :] = tracker.players
    return timeline
