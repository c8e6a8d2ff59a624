"""The touchline command, as users run it."""

import asyncio
import json
import subprocess
import sys
import time

COMMAND = [sys.executable, "-m", "touchline_cli"]


def words(*arguments):
    return [*COMMAND, *map(str, arguments)]


def touchline(*arguments, timeout=240, **options):
    return subprocess.run(words(*arguments), capture_output=True, text=True, timeout=timeout, check=False, **options)


def report_of(*arguments, **options):
    result = touchline(*arguments, "--json", **options)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def only_line(result):
    """The one line with which a command failed."""
    assert result.returncode == 1, result.stderr
    assert len(result.stderr.splitlines()) == 1, result.stderr
    return result.stderr.strip()


async def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        await asyncio.sleep(0.01)
    return found
