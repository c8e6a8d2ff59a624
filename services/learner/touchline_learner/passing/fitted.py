"""A model that can also say how likely a pass is, so that two can be compared on passes that neither has seen."""

from dataclasses import dataclass

import numpy as np

from touchline.advice.passing_decisions import reached
from touchline.messages.models import PassModel
from touchline_learner.passing.examples import Examples, Floats
from touchline_learner.passing.reach import Reach

PARENTS_SAY = 40
"""In passes."""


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
