"""What users choose about learning. Light to import: the commands make their options from it."""

from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from touchline.messages.models import Way

Technique = Literal["reach", "global", "local", "pruned"]
PAPER_GAMMA = 0.7


class Method(BaseModel):
    """How a table of passes becomes a model. What is left as None follows from the rest."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    features: Literal["lane", "paper"] = Field(
        default="lane", description="What the tree may test: the passing lane, or the six features of Bou et al."
    )
    technique: Technique | None = Field(
        default=None, description="How the tree is made. By default reach, or local with the paper's features."
    )
    measure: Literal["gain", "gain-ratio", "mantaras"] = Field(
        default="gain-ratio", description="How splits are compared."
    )
    gamma: float | None = Field(
        default=None,
        ge=0.5,
        lt=1,
        description="Advise passes that succeed more often than this. By default 0.7, or 0.6 for reach on a table.",
    )
    stop: float = Field(default=0.05, ge=0, le=1, description="Split no node with less than this share of the passes.")
    way: Way | None = Field(
        default=None,
        description='Give do and dont rules, or only dont rules over "pass always". By default dont for reach.',
    )

    @model_validator(mode="after")
    def _reach_has_its_features(self) -> Self:
        if self.technique == "reach" and self.features == "paper":
            raise ValueError("the reach technique needs the lane features")
        return self

    @property
    def chosen_technique(self) -> Technique:
        return self.technique or ("reach" if self.features == "lane" else "local")

    @property
    def chosen_gamma(self) -> float:
        return self.gamma or (0.6 if self.chosen_technique == "reach" else PAPER_GAMMA)

    @property
    def chosen_way(self) -> Way:
        return self.way or ("dont" if self.chosen_technique == "reach" else "do-dont")


class LearnerSettings(Method):
    """How the live learner learns, and what it keeps."""

    explore: Literal["auto", "on", "off"] = Field(
        default="auto", description="Now and then try passes that the advice forbids. auto: in drills only."
    )
    data_dir: Path | None = Field(default=None, description="Where to keep what has been learned.")
    start_from: Path | None = Field(default=None, description="Start from this saved pass model.")
    save_model: Path | None = Field(default=None, description="Keep the newest pass model in this file.")
    pool: bool = Field(default=False, description="Learn from all of the team's matches in the data directory.")
    logs: list[Path] = Field(default=[], description="Game logs, or folders of them, to learn from first.")

    @property
    def chosen_gamma(self) -> float:
        """Stricter than on a table: exploring spends some success, and in a match a failed pass loses the ball."""
        return self.gamma or PAPER_GAMMA

    @model_validator(mode="after")
    def _pool_has_a_place(self) -> Self:
        if self.pool and self.data_dir is None:
            raise ValueError("pooling needs a data directory")
        return self
