"""What all schemas share: a version, tolerance of unknown fields, and the names of teams and players."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

SCHEMA_VERSION = 1

Team = Literal["our", "opp"]
Unum = Annotated[int, Field(ge=1, le=11)]
Count = Annotated[int, Field(ge=0, lt=2**62)]
Share = Annotated[float, Field(ge=0, le=1)]
Name = Annotated[str, Field(min_length=1, max_length=100)]


class Part(BaseModel):
    """A piece of a message. Unknown fields are ignored, so a newer service can talk to an older one."""

    model_config = ConfigDict(frozen=True, extra="ignore", allow_inf_nan=False, use_attribute_docstrings=True)


class Message(Part):
    """The whole payload of one topic."""

    schema_version: int = SCHEMA_VERSION
    """Changes only when a reader of the old version would misread the message."""

    @field_validator("schema_version")
    @classmethod
    def _is_ours(cls, version: int) -> int:
        if version != SCHEMA_VERSION:
            raise ValueError(f"schema version {version} is incompatible: this service speaks {SCHEMA_VERSION}")
        return version
