"""The pass model as nested questions."""

from touchline.advice.passing_decisions import check_features
from touchline.features import CLEARANCES
from touchline.features.bounds import any_in_words
from touchline.messages.models import Node, PassModel
from touchline_dashboard.panels import Json


def tree(model: PassModel | None, in_force: bool, newest: str | None) -> Json:
    if model is None:
        return {"nodes": None}
    check_features(model)
    return {
        **model.model_dump(include={"version", "examples", "learner"}),
        "in_force": in_force,
        "newer": newest if newest != model.version else None,
        "nodes": [_split(node) if node.at_most else leaf_summary(node) for node in model.nodes],
    }


def leaf_summary(node: Node) -> Json:
    return node.model_dump(include={"advice", "explore", "completed", "failed"})


def _split(node: Node) -> Json:
    """A union of discs gets a short label. The leaf's rule spells it out."""
    question = any_in_words(node.at_most)
    about = "lane" if node.at_most.keys() <= set(CLEARANCES) else "players"
    if about == "lane" and len(node.at_most) > 1:
        question = f"an opponent is near the lane (up to {max(node.at_most.values()):.1f} m)"
    return {"question": question, "about": about, "yes": node.yes, "no": node.no}
