"""Outputs that appear whole or not at all."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path

from touchline.errors import TouchlineError


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft that replaces the file, through any link to it, if the block ends well. A pipe or a device is its own."""
    try:
        if path.exists() and not path.is_file():
            yield path
            return
        target = path.resolve()
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".touchline-") as beside:
            draft = Path(beside, target.name)
            yield draft
            draft.replace(target)
    except OSError as error:
        raise TouchlineError(f"cannot write {path}: {error.strerror or error}") from None


def write_whole(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")
