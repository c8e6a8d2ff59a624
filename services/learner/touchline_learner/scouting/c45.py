"""C4.5 on scenes: the paper's table of positions and distances, a tree grown on it, and error-based pruning."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv

from touchline.advice.lineup import TEAMS
from touchline.features.passes import Floats
from touchline.messages.scouting import MAX_DEPTH, MAX_LEAVES, ROLES, Actor, Check, Leaf
from touchline.rcss.pitch import SLOTS, TEAM_SIZE
from touchline_learner.scouting.roles import Ints
from touchline_learner.scouting.scenes import Scenes
from touchline_learner.trees import Tree, grow
from touchline_learner.trees.tree import LEAF

BALL = SLOTS
SHOT = TEAM_SIZE
"""The class of a shot. Every other class is a role."""
CONFIDENCE = 0.25
_STEPS = 100
"""Values lie on a grid of so many points a metre, and a check's limit half way between two, as for pass features."""


class Column(NamedTuple):
    measure: Literal["x", "y", "distance"]
    of: int
    to: int = BALL


PAPER_COLUMNS: tuple[Column, ...] = (
    *(column for body in (BALL, *range(SLOTS)) for column in (Column("x", body), Column("y", body))),
    *(Column("distance", body) for body in range(SLOTS)),
    *(Column("distance", of, to) for of, to in combinations(range(SLOTS), 2)),
)


def table(scenes: Scenes, columns: Sequence[Column]) -> Floats:
    """A row for each scene. A measure of an absent player is infinite."""
    bodies = np.concatenate([scenes["players"], scenes["ball"][:, None]], axis=1)
    measures, of, to = map(np.array, zip(*columns, strict=True))
    x, y = bodies[..., 0], bodies[..., 1]
    distances = np.hypot(x[:, of] - x[:, to], y[:, of] - y[:, to])
    values = np.select([measures == "x", measures == "y"], [x[:, of], y[:, of]], distances).clip(-199, 199)
    return np.where(np.isnan(values), np.inf, np.ceil(values * _STEPS - 0.5) / _STEPS)


def c45(values: Floats, labels: Ints, *, min_leaf: int = 2, max_leaves: int = MAX_LEAVES) -> Tree:
    grown = grow(
        values, labels, measure="gain-ratio", classes=SHOT + 1, min_leaf=min_leaf, max_depth=MAX_DEPTH, style="c4.5"
    )
    return _shortened(pruned(grown), max_leaves)


def pruned(tree: Tree) -> Tree:
    """Make a leaf of each subtree that is not expected to err less than the leaf would.

    Expected errors are the upper bound, at C4.5's confidence, of the binomial rate behind the errors seen.
    """
    rows = tree.counts.sum(axis=1)
    errors = _errors(tree)
    as_leaf = rows * betaincinv(errors + 1, np.maximum(rows - errors, 1), 1 - CONFIDENCE)
    expected, cut = as_leaf.copy(), np.zeros(len(rows), np.bool_)
    for node in np.flatnonzero(tree.feature != LEAF)[::-1]:
        below = expected[tree.left[node]] + expected[tree.right[node]]
        cut[node] = as_leaf[node] <= below + 0.1
        expected[node] = as_leaf[node] if cut[node] else below
    return tree.cut(cut)


def leaves(tree: Tree, columns: Sequence[Column]) -> list[Leaf]:
    """The tree's paths."""

    def below(node: int, checks: list[Check]) -> Iterator[Leaf]:
        if tree.feature[node] == LEAF:
            counts = tree.counts[node]
            choice = None if counts.argmax() == SHOT else ROLES[counts.argmax()]
            yield Leaf(checks=checks, choice=choice, examples=counts.sum(), hits=counts.max())
            return
        column, limit = columns[tree.feature[node]], round(tree.threshold[node] + 0.5 / _STEPS, 3)
        for child, at_most in ((tree.left[node], True), (tree.right[node], False)):
            yield from below(child, [*checks, _check(column, limit, at_most)])

    return list(below(0, []))


def choices(tree: Sequence[Leaf], scenes: Scenes) -> Ints:
    """The class that a tree's paths give each scene."""
    chosen = np.full(len(scenes), SHOT)
    for leaf in tree:
        reached = np.ones(len(scenes), np.bool_)
        for check in leaf.checks:
            column = Column(check.measure, _body(check.of), _body(check.to))
            reached &= (table(scenes, [column])[:, 0] <= check.limit) == check.at_most
        chosen[reached] = ROLES.index(leaf.choice) if leaf.choice else SHOT
    return chosen


def _errors(tree: Tree) -> NDArray[np.int64]:
    errors: NDArray[np.int64] = tree.counts.sum(axis=1) - tree.counts.max(axis=1)
    return errors


def _shortened(tree: Tree, max_leaves: int) -> Tree:
    """Give up the splits that save the fewest errors a leaf, until the tree is small enough."""
    while (splits := np.flatnonzero(tree.feature != LEAF)).size >= max_leaves:
        errors = _errors(tree)
        left_over, size = errors.copy(), np.ones(len(errors))
        for node in splits[::-1]:
            children = [tree.left[node], tree.right[node]]
            left_over[node], size[node] = left_over[children].sum(), size[children].sum()
        weakest = splits[((errors - left_over)[splits] / (size[splits] - 1)).argmin()]
        tree = tree.cut(np.arange(len(errors)) == weakest)
    return tree


def _check(column: Column, limit: float, at_most: bool) -> Check:
    return Check(measure=column.measure, of=_actor(column.of), to=_actor(column.to), limit=limit, at_most=at_most)


def _actor(body: int) -> Actor | None:
    return None if body == BALL else (TEAMS[body // TEAM_SIZE], ROLES[body % TEAM_SIZE])


def _body(actor: Actor | None) -> int:
    return TEAMS.index(actor[0]) * TEAM_SIZE + ROLES.index(actor[1]) if actor else BALL
