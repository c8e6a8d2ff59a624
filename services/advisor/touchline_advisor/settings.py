"""What the user can tell the advisor."""

from pydantic import BaseModel, Field


class AdvisorSettings(BaseModel, frozen=True):
    pass_advice: bool | None = Field(
        None, description="Tell the players when to pass. On, unless the learner has prepared for a named opponent."
    )
