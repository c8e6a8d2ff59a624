"""What the learner has learned about passing."""

from touchline.messages.base import Message, Name


class Features(Message):
    """The features that a pass model may split on."""


class PassModel(Message):
    """A decision tree that says when to pass."""

    version: Name
