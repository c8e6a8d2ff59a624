"""Putting a pass model together from its nodes."""

import hashlib
from typing import Literal

import numpy as np

from touchline.advice.passing_decisions import allowed_leaves, reached
from touchline.messages.advice import PASS_ALWAYS
from touchline.messages.models import Node, PassModel, Way
from touchline_learner.passing.examples import Examples
from touchline_learner.trees.tree import LEAF, Tree


def nodes_of(tree: Tree, names: tuple[str, ...], do_above: float, dont_below: float) -> list[Node]:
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


def model_of(nodes: list[Node], way: Way, how: str) -> PassModel:
    examples = nodes[0].completed + nodes[0].failed
    model = PassModel(version="new", nodes=nodes, way=way, examples=examples, learner=how)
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
