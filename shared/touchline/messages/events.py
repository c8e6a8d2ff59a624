"""What happened on the pitch, numbered so that none is lost or counted twice."""

from typing import Literal

from pydantic import Field

from touchline.messages.base import Count, Message, Name, Team, Unum
from touchline.messages.match import Frame, Metres

EventKind = Literal[
    "pass",
    "opportunity",
    "dribble",
    "shot",
    "own_goal",
    "clearance",
    "tackle",
    "catch",
    "possession",
    "snapshot",
    "gap",
]


class Event(Message):
    """One event, published when its outcome is known.

    An opportunity is a spell on the ball without a pass. A snapshot carries the positions of every tenth cycle of
    a match. A gap marks cycles that the observer did not see.
    """

    number: Count = Field(ge=1)
    """1, 2, 3... within a match."""
    kind: EventKind
    team: Team | None = None
    """Who acted; for a snapshot, who last had the ball."""
    player: Unum | None = None
    cycle: Count
    x: Metres = 0
    y: Metres = 0
    to_team: Team | None = None
    to_player: Unum | None = None
    """Who had the ball next."""
    end_cycle: Count = 0
    end_x: Metres = 0
    end_y: Metres = 0
    outcome: Name | None = None
    """For a pass: complete, intercepted, out, offside or lost. For a shot: goal, saved, blocked or off_target."""
    set_play: bool = False
    receiver: Unum | None = None
    """Whom a pass was meant for."""
    announced: bool = False
    """The passer said so himself."""
    before: Frame | None = None
    """The pitch when the player decided. Passes, shots, opportunities and snapshots have it."""
    lead_up: list[Frame] = Field(default=[], max_length=10)
    """For an opponent's completed pass, the ten frames that precede `before`, oldest first."""
    features: dict[str, float] = {}
    """For our passes, the value of each feature on the `features` topic."""
    advice: dict[str, str] = {}
    """The version of each kind of advice that the players held at `cycle`."""
    baseline: bool = False
    """Part of the baseline, from which nobody may learn."""

    @property
    def is_chance(self) -> bool:
        """One of our players had the ball and passed it or kept it: a set-up, in the drill."""
        return self.team == "our" and self.kind in ("pass", "opportunity")


class JournalRequest(Message):
    """Asks the observer for events that a consumer lacks."""

    first: Count = Field(ge=1)


class JournalPage(Message):
    """Events in order, without holes. Ask again from the next number until `last_event` is reached."""

    events: list[Event]
    first_event: Count
    """The oldest event that the journal still holds."""
    last_event: Count
