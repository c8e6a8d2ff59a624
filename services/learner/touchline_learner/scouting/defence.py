"""Learning defence: for each opponent, a tree that foresees who will pass to him."""

from collections.abc import Mapping

import numpy as np

from touchline.advice.defence import PASSER_WEIGHT, RECEIVER_WEIGHT
from touchline.messages.scouting import MAX_LEAVES, ROLES, Place, Role, Threat
from touchline.rcss.pitch import SLOTS, TEAM_SIZE
from touchline_learner.scouting.c45 import BALL, PAPER_COLUMNS, Column, c45, leaves, table
from touchline_learner.scouting.scenes import LEAD_UP, Scenes, thinned
from touchline_learner.scouting.settings import Method

NEAR_THE_BALL = (
    *(Column("distance", opponent) for opponent in range(TEAM_SIZE, SLOTS)),
    Column("x", BALL),
    Column("y", BALL),
)
"""The default's columns. Ten scenes of one pass are nearly one example, and among 299 columns some fit by chance."""
DEFAULT_LEAVES = 4
"""So that ten trees fit one define message."""
MAX_SCENES = 4000


def learn_threats(lead_ups: Scenes, posts: Mapping[Role, Place], method: Method) -> dict[Role, Threat]:
    """From the lead-ups of the opponent's passes, seen from our side."""
    to_each = {role: passes_to(role, lead_ups) for role in ROLES}
    return {role: learn_threat(scenes, posts, method) for role, scenes in to_each.items() if len(scenes)}


def passes_to(receiver: Role, lead_ups: Scenes) -> Scenes:
    return lead_ups.compress(lead_ups["target"] == TEAM_SIZE + ROLES.index(receiver))


def learn_threat(lead_ups: Scenes, posts: Mapping[Role, Place], method: Method) -> Threat:
    """From the lead-ups of the passes to one opponent."""
    scenes = thinned(lead_ups, MAX_SCENES)
    columns, min_leaf, max_leaves = (
        (PAPER_COLUMNS, 2, MAX_LEAVES) if method == "paper" else (NEAR_THE_BALL, LEAD_UP // 2, DEFAULT_LEAVES)
    )
    tree = c45(table(scenes, columns), scenes["kicker"] - TEAM_SIZE, min_leaf=min_leaf, max_leaves=max_leaves)
    passes = -(-len(lead_ups) // LEAD_UP)
    return Threat(tree=leaves(tree, columns, len(scenes) / passes), passes=passes, journeys=_journeys(scenes, posts))


def _journeys(scenes: Scenes, posts: Mapping[Role, Place]) -> dict[Role, float]:
    """From each role's post, or from where his like stood, to the marker's place."""
    players, every = scenes["players"], np.arange(len(scenes))
    lanes = PASSER_WEIGHT * players[every, scenes["kicker"]] + RECEIVER_WEIGHT * players[every, scenes["target"]]
    journeys = {}
    for index, role in enumerate(ROLES):
        post = posts.get(role)
        starts = post.home + scenes["ball"] * post.attraction if post else players[:, index]
        lengths = np.linalg.norm(starts - lanes, axis=1)
        if len(known := lengths[~np.isnan(lengths)]):
            journeys[role] = min(round(float(known.mean()), 1), 200)
    return journeys
