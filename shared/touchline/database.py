"""SQLite files with a format version, whose faults come out as one clear line."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from touchline.errors import TouchlineError


class StoreError(TouchlineError):
    """A store cannot be read or written. What it held is untouched."""


class StoreBusyError(StoreError):
    """Another process has the store."""


@contextlib.contextmanager
def store_errors(path: Path | None) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            raise StoreBusyError(f"{path}: another process is using it") from None
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise StoreError(f"{path} is damaged ({error}): move it aside to start a new one") from None
        raise StoreError(f"{path}: {error}") from None


def open_database(path: Path | None, schema: str, version: int, *, exclusive: bool = False) -> sqlite3.Connection:
    """Open a store, creating it from `schema` if it is new. With no path it lives in memory."""
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
    with store_errors(path), contextlib.ExitStack() as on_failure:
        database = sqlite3.connect(path or ":memory:", timeout=0 if exclusive else 5, check_same_thread=False)
        on_failure.callback(database.close)
        if exclusive:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
        # A write-ahead log survives a killed process without a sync for each event.
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE")
        (found,) = database.execute("PRAGMA user_version").fetchone()
        if found == 0:
            for statement in schema.split(";"):
                database.execute(statement)
            database.execute(f"PRAGMA user_version = {version}")
        elif found != version:
            raise StoreError(f"{path} has format version {found}, and this Touchline reads {version}: upgrade it")
        database.commit()
        on_failure.pop_all()
        return database
