"""What the learner has learned about the opponent."""

from touchline.messages.base import Message


class Playbook(Message):
    """Formation, attack and defence, in terms of roles."""


class Roles(Message):
    """Which uniform number plays which role, for both teams."""


class Adherence(Message):
    """How far the players follow each kind of advice."""
