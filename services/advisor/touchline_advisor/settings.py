"""What the user can tell the advisor."""

from pydantic import BaseModel, Field


class AdvisorSettings(BaseModel, frozen=True):
    pass_advice: bool = Field(True, description="Tell the players when to pass.")
