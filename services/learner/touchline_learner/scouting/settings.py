"""What to scout, and how."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Method = Literal["default", "paper"]


class PlaybookSettings(BaseModel):
    """All that `touchline scout` takes besides its logs."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    opponent: str | None = Field(default=None, description="The team to prepare for, as the logs name it.")
    imitate: list[str] = Field(
        default=[], description="A team to learn formation and attack from, in place of those who beat the opponent."
    )
    method: Method = Field(default="default", description="Our methods of scouting, or those of Kuhlmann et al.")
    rules: Path | None = Field(
        default=None, description="A CLang file of your own rules, in which LB, CF, opp_CF and so on are roles."
    )
    general: bool = Field(default=False, description="Add the rules of general play that come with Touchline.")
    formation: bool = Field(default=True, description="Give formation advice.")
    set_plays: bool = Field(default=True, description="Give places for set plays too. The paper's method has none.")
    linked: bool = Field(
        default=True, description="Let the side midfielders follow the defensive midfielder as well as the ball."
    )
    attack: bool = Field(default=True, description="Give attack advice: whom to pass to, and when to shoot.")
    defence: bool = Field(default=True, description="Give defence advice: which passes to cut off.")
    marking_reach: float = Field(
        default=12,
        gt=0,
        le=200,
        description="Metres from his post within which a player marks. The paper's method has no limit.",
    )


class ScoutSettings(PlaybookSettings):
    logs: list[Path] = Field(default=[], description="Game logs of past matches, or folders of them.")
    pass_advice: bool = Field(default=True, description="Tell the players when to pass.")
    casting: bool = Field(
        default=True, description="Give the forward roles to the quickest players. The paper's method does not."
    )
    adapt: bool = Field(default=True, description="Go on learning the opponent's passes during the match.")
