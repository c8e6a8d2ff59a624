"""From examples to a model, by whichever method."""

import hashlib
import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from touchline.advice.passing_decisions import allowed_leaves, reached
from touchline.errors import TouchlineError
from touchline.features import FEATURES, LANE, PAPER
from touchline.messages.advice import PASS_ALWAYS
from touchline.messages.models import Node, PassModel
from touchline_learner.passing import techniques
from touchline_learner.passing.distil import distil
from touchline_learner.passing.examples import Examples, Floats
from touchline_learner.passing.reach import Reach
from touchline_learner.settings import Method
from touchline_learner.trees import Tree, grow
from touchline_learner.trees.tree import LEAF

FEATURE_SETS = {"paper": PAPER, "lane": (*PAPER[:4], *LANE)}
TECHNIQUES = {"global": techniques.global_, "local": techniques.local, "pruned": techniques.pruned}
PARENTS_SAY = 40
"""In passes."""
RIVAL_DEPTH = 4
"""Keeps the rules of the tree that competes with the reach model within two defines."""


@dataclass(frozen=True)
class Fit:
    model: PassModel
    reach: Reach | None = None
    """What the model was distilled from, if it was."""

    def chances(self, examples: Examples) -> Floats:
        """The probability that each pass is completed."""
        if self.reach:
            return self.reach.chances(examples)
        # Splits are chosen to make leaves look pure, so each node's ratio is drawn towards its parent's.
        by_node = np.full(len(self.model.nodes), 0.5)
        for place, node in enumerate(self.model.nodes):
            doubt = PARENTS_SAY if place else 2
            by_node[place] = (node.completed + doubt * by_node[place]) / (node.completed + node.failed + doubt)
            if node.at_most:
                by_node[[node.yes, node.no]] = by_node[place]
        return by_node[reached(self.model, examples.columns, len(examples))]

    def loss(self, examples: Examples) -> float:
        return examples.surprise(self.chances(examples))


@dataclass(frozen=True)
class Stream:
    """What the reach technique makes use of when passes come in order, and under its own advice."""

    explore: bool = False
    before_change: Reach | None = None


def train(examples: Examples, method: Method, stream: Stream | None = None) -> Fit:
    if not len(examples):
        raise TouchlineError("there are no passes to learn from")
    technique, names = method.chosen_technique, FEATURE_SETS[method.features]
    if technique == "reach":
        return _reach_or_rival(examples, method, stream)
    tree = TECHNIQUES[technique](examples.table(names), examples.completed, method)
    gamma = method.chosen_gamma
    how = f"{technique} technique, {method.measure}, {method.features} features"
    return Fit(_model(_nodes(tree, names, gamma, round(1 - gamma, 12)), examples, method, how))


def warm_up(method: Method | None = None) -> None:
    """Load the compiled code that the method needs, so that its first fit is as quick as the rest."""
    train(Examples.from_rows((dict.fromkeys(FEATURES, row), row > 10) for row in range(40)), method or Method())


def _reach_or_rival(examples: Examples, method: Method, stream: Stream | None) -> Fit:
    """The reach model assumes that near opponents make passes fail. A small tree that assumes nothing competes."""
    names, gamma = FEATURE_SETS["lane"], method.chosen_gamma
    min_split = math.ceil(method.stop * len(examples))
    tree = grow(examples.table(names), examples.completed, classes=2, min_split=min_split, max_depth=RIVAL_DEPTH)
    tree, rival_loss = _shortest_description(tree, math.log(len(examples) * len(names)))
    if examples.completed.any() and not examples.completed.all():
        reach = stream.before_change.after_change(examples) if stream and stream.before_change else Reach.fit(examples)
        if len(tree.feature) == 1 or examples.surprise(reach.chances(examples)) <= rival_loss:
            reach = reach.lately(examples) if stream else reach
            nodes = distil(reach, examples.columns["length"], gamma, rim=bool(stream and stream.explore))
            return Fit(counted(_model(nodes, examples, method, "reach model, distilled"), examples), reach)
    return Fit(_model(_nodes(tree, names, gamma, math.inf), examples, method, "small tree, gain, lane features"))


def _shortest_description(tree: Tree, price: float) -> tuple[Tree, float]:
    """Keep the splits that save more nats than their price. Also gives the total, of outcomes and splits."""
    as_leaf = techniques.log_loss(tree)
    least = as_leaf.copy()
    for node in np.flatnonzero(tree.feature != LEAF)[::-1]:
        least[node] = min(as_leaf[node], price + least[tree.left[node]] + least[tree.right[node]])
    return tree.cut(least == as_leaf), float(least[0])


def _nodes(tree: Tree, names: tuple[str, ...], do_above: float, dont_below: float) -> list[Node]:
    """Branch elimination: a leaf whose ratio is between the two limits gives no advice."""
    nodes = []
    columns = (tree.feature, tree.threshold, tree.left, tree.right, tree.counts)
    for feature, threshold, left, right, (failed, completed) in zip(*(c.tolist() for c in columns), strict=True):
        if feature == LEAF:
            ratio = completed / (completed + failed)
            advice: Literal["do", "dont"] | None = "do" if ratio > do_above else "dont" if ratio < dont_below else None
            nodes.append(Node(completed=completed, failed=failed, advice=advice))
        else:
            at_most = {names[feature]: round(threshold, 6)}
            nodes.append(Node(at_most=at_most, yes=left, no=right, completed=completed, failed=failed))
    return nodes


def _model(nodes: list[Node], examples: Examples, method: Method, how: str) -> PassModel:
    model = PassModel(version="new", nodes=nodes, way=method.chosen_way, examples=len(examples), learner=how)
    return model.model_copy(update={"version": _version(model)})


def _version(model: PassModel) -> str:
    """Names the advice by its content."""
    if allowed_leaves(model)[:-1][[not node.at_most for node in model.nodes]].all():
        return PASS_ALWAYS
    advice = model.way, [(node.at_most, node.yes, node.no, node.advice) for node in model.nodes]
    return hashlib.blake2s(repr(advice).encode(), digest_size=4).hexdigest()


def counted(model: PassModel, examples: Examples) -> PassModel:
    """The same advice, with the counts of these examples."""
    leaves = reached(model, examples.columns, len(examples))
    counts = np.bincount(2 * leaves + examples.completed, minlength=2 * len(model.nodes)).reshape(-1, 2).tolist()
    for place, node in reversed(list(enumerate(model.nodes))):
        if node.at_most:
            counts[place] = [yes + no for yes, no in zip(counts[node.yes], counts[node.no], strict=True)]
    nodes = [
        node.model_copy(update={"failed": failed, "completed": completed})
        for node, (failed, completed) in zip(model.nodes, counts, strict=True)
    ]
    return model.model_copy(update={"nodes": nodes, "examples": len(examples)})
