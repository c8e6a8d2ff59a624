"""A model in a file, with the newest of its examples, so that a later run can go on learning from it."""

from pathlib import Path
from typing import Literal

from pydantic import Field, ValidationError

from touchline.advice.passing_decisions import check_features
from touchline.bus.codec import first_fault
from touchline.errors import TouchlineError
from touchline.features import FEATURES
from touchline.files import write_whole
from touchline.messages.base import Part
from touchline.messages.models import PassModel
from touchline_learner.passing.examples import Examples

MEMORY = 4000
"""How many passes a learner remembers: about twenty matches' worth."""
MAX_BYTES = 16_000_000


class Saved(Part):
    format: Literal[1]
    model: PassModel
    features: dict[str, list[float]]
    completed: list[bool] = Field(default=[], max_length=MEMORY)


def save(model: PassModel, path: Path | str, examples: Examples | None = None) -> None:
    """Write JSON. The file is replaced whole or not at all."""
    newest = (examples or Examples.from_rows())[-MEMORY:]
    columns = {name: column.tolist() for name, column in newest.columns.items()}
    saved = Saved(format=1, model=model, features=columns, completed=newest.completed.tolist())
    write_whole(Path(path), saved.model_dump_json())


def load(path: Path | str) -> PassModel:
    return load_with_examples(Path(path))[0]


def load_with_examples(path: Path) -> tuple[PassModel, Examples]:
    if path.stat().st_size > MAX_BYTES:
        raise TouchlineError(f"{path}: not a saved pass model: it is over {MAX_BYTES:,} bytes")
    try:
        saved = Saved.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise TouchlineError(f"{path}: not a saved pass model: {first_fault(error)}") from None
    check_features(saved.model)
    if short := [name for name in FEATURES if len(saved.features.get(name, ())) != len(saved.completed)]:
        raise TouchlineError(f"{path}: not a saved pass model: {short[0]} lacks a value for some of the passes")
    rows = (({name: saved.features[name][row] for name in FEATURES}, done) for row, done in enumerate(saved.completed))
    return saved.model, Examples.from_rows(rows)
