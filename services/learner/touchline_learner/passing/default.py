"""The default technique: the reach model, unless passes fail for some other cause than opponents near the lane.

A small tree, which assumes nothing, is grown beside it, and takes its place if it explains the outcomes clearly better.
"""

import math
from dataclasses import dataclass

import numpy as np

from touchline.features import LANE, PAPER
from touchline_learner.passing.distil import distil
from touchline_learner.passing.examples import Examples
from touchline_learner.passing.fitted import Fit
from touchline_learner.passing.nodes import counted, model_of, nodes_of
from touchline_learner.passing.reach import Reach
from touchline_learner.passing.techniques import log_loss
from touchline_learner.settings import Method
from touchline_learner.trees import Tree, grow
from touchline_learner.trees.tree import LEAF

NAMES = (*PAPER[:4], *LANE)
DEPTH = 4
"""Keeps the small tree's rules within two defines."""
CLEARLY = 0.8
"""The small tree must cost at most this share of the reach model's nats, which carries over better to new places."""


@dataclass(frozen=True)
class Stream:
    """What the reach technique makes use of when passes come in order, and under its own advice."""

    explore: bool = False
    before_change: Reach | None = None


def fit_default(examples: Examples, method: Method, stream: Stream | None) -> Fit:
    gamma, way, values = method.chosen_gamma, method.chosen_way, examples.table(NAMES)
    min_split = math.ceil(method.stop * len(examples))
    tree = grow(values, examples.completed, classes=2, min_split=min_split, max_depth=DEPTH)
    tree, tree_loss = _shortest_description(tree, price=math.log(values.size))
    if tree.counts[0].all():
        reach = stream.before_change.after_change(examples) if stream and stream.before_change else Reach.fit(examples)
        if len(tree.feature) == 1 or tree_loss > CLEARLY * examples.surprise(reach.chances(examples)):
            reach = reach.lately(examples) if stream else reach
            nodes = distil(reach, examples.columns["length"], gamma, rim=bool(stream and stream.explore))
            return Fit(counted(model_of(nodes, way, "reach model, distilled"), examples), reach)
    return Fit(model_of(nodes_of(tree, NAMES, gamma, math.inf), way, "small tree, gain, lane features"))


def _shortest_description(tree: Tree, price: float) -> tuple[Tree, float]:
    """Keep the splits that save more nats than their price. Also gives the total, of outcomes and splits."""
    as_leaf = log_loss(tree)
    least = as_leaf.copy()
    for node in np.flatnonzero(tree.feature != LEAF)[::-1]:
        least[node] = min(as_leaf[node], price + least[tree.left[node]] + least[tree.right[node]])
    return tree.cut(least == as_leaf), float(least[0])
