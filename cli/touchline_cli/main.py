"""The entry point: gathers the commands, and turns the user's errors into one line."""

import importlib
import pkgutil
import sys
from typing import Any

import typer

from touchline.errors import TouchlineError
from touchline_cli import commands


def build() -> Any:
    """The whole command tree. Each module in `commands` has an `app`, whose commands are merged into it."""
    app = typer.Typer(
        help="An online coach for RoboCup 2D soccer simulation.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for module in pkgutil.iter_modules(commands.__path__):
        app.add_typer(importlib.import_module(f"{commands.__name__}.{module.name}").app)
    root = typer.main.get_group(app)
    _read_environment(root)
    return root


def _read_environment(command: Any) -> None:
    """Let TOUCHLINE_COACH_PORT stand for --coach-port, and so on, whatever the command."""
    for parameter in command.params:
        for flag in parameter.opts:
            if flag.startswith("--"):
                parameter.envvar = "TOUCHLINE_" + flag.removeprefix("--").replace("-", "_").upper()
    for subcommand in getattr(command, "commands", {}).values():
        _read_environment(subcommand)


def main() -> None:
    try:
        build()(prog_name="touchline")
    except (TouchlineError, OSError) as error:
        sys.exit(f"touchline: {error}")
