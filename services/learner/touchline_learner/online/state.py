"""What an online learner has concluded. With its examples, it is all that a restart needs."""

import numpy as np

from touchline.messages.advice import PASS_ALWAYS
from touchline.messages.base import Part
from touchline.messages.models import Node, PassModel
from touchline_learner.passing.fitted import Fit
from touchline_learner.passing.reach import Reach

NO_MODEL = PassModel(version=PASS_ALWAYS, nodes=[Node(advice="do")], way="dont", learner="too little is known")


class State(Part):
    """Examples are numbered in the order of their arrival: from 1 in the store, and up to 0 from before the match."""

    model: PassModel = NO_MODEL
    """The advice in force, with the counts of the examples that it was learned from."""
    reach: list[float] | None = None
    seen: int = -(2**62)
    """The newest example that the model was learned from."""
    forgotten: int = -(2**62)
    """Examples up to this one show an opponent who has changed since."""
    reach_before_change: list[float] | None = None
    proven: PassModel = NO_MODEL
    """What to go back to: the latest advice that the evaluator found to help."""
    harmful: tuple[str, ...] = ()
    cycle: int = 0
    last_pass_cycle: int = 0

    @property
    def fit(self) -> Fit:
        return Fit(self.model, _reach(self.reach))

    @property
    def before_change(self) -> Reach | None:
        return _reach(self.reach_before_change)


def _reach(weights: list[float] | None) -> Reach | None:
    return Reach(np.array(weights)) if weights else None
