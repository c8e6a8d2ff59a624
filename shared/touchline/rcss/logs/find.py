"""Finding game logs among files and folders."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from touchline.rcss.logs.log import LogError

_EXTENSIONS = re.compile(r"(\.rcg)?(\.json)?(\.(gz|bz2|xz))?$", re.IGNORECASE)
_GAME_LOG = re.compile(r"[^.].*\.rcg(\.json)?(\.(gz|bz2|xz))?", re.IGNORECASE | re.DOTALL)


def match_name(path: Path) -> str:
    """A log's name without its extensions, as text that can be printed whatever bytes the file's name holds."""
    name = os.fsencode(path.name).decode(errors="replace")
    return _EXTENSIONS.sub("", name) or name


def find_logs(paths: Iterable[Path]) -> list[Path]:
    """Files as they are named, and the .rcg files under each folder, in order of name. None is listed twice."""
    paths = list(paths)
    found: dict[str, Path] = {}
    for path in paths:
        if not path.exists():
            raise LogError(f"{path}: no such file or folder")
        for log in _logs_under(path) if path.is_dir() else [path]:
            found.setdefault(os.path.realpath(log), log)
    if not found:
        raise LogError(f"no game logs (.rcg or .rcg.gz) in {', '.join(map(str, paths))}")
    return list(found.values())


def _logs_under(folder: Path) -> list[Path]:
    """Hidden files are left out: macOS puts a ._NAME beside each file that it copies."""
    logs: dict[Path, Path] = {}
    for path in sorted(folder.rglob("*")):
        if _GAME_LOG.fullmatch(path.name) and path.is_file():
            # A log that was unpacked beside its archive is one match. The plain one sorts first.
            logs.setdefault(path.with_name(match_name(path)), path)
    return list(logs.values())
