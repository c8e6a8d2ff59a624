from typing import Annotated

import typer
from pydantic import BaseModel, Field

from touchline.errors import TouchlineError
from touchline_advisor.settings import AdvisorSettings
from touchline_cli.live.rehearsal import rehearse
from touchline_cli.live.running import run_to_the_end
from touchline_cli.live.settings import Connection, Viewing
from touchline_cli.live.staff import Brief
from touchline_cli.options import with_settings
from touchline_cli.output import AsJson
from touchline_learner.scouting.settings import ScoutSettings
from touchline_learner.settings import LearnerSettings
from touchline_observer.settings import ObserverSettings
from touchline_pitch.drill.run import TEAM
from touchline_pitch.drill.setups import Drill

app = typer.Typer()

MOST_SETUPS = 100_000


class DemoSettings(BaseModel):
    passes: int = Field(2000, ge=2, le=MOST_SETUPS, description="Set-ups with online learning, after the baseline.")
    baseline: int = Field(1000, ge=1, le=MOST_SETUPS, description='Set-ups of "pass always" that nobody learns from.')
    seed: int = Field(0, ge=0, description="Chooses the set-ups.")
    opponents: int = Field(1, ge=1, le=3, description="1 plays 2 v 1, 2 plays 3 v 2, and 3 plays 4 v 3.")
    opponent_power: float = Field(100, ge=0, le=100, description="The opponents' dash power.")
    change_at: int | None = Field(None, ge=0, description="The set-up, counted from the first, at which it changes.")
    changed_power: float = Field(100, ge=0, le=100, description="Their dash power from then on.")


@app.command()
@with_settings
def demo(
    settings: DemoSettings,
    server: Annotated[str | None, typer.Option(help="HOST:PORT of a rcssserver's player port.")] = None,
    as_json: AsJson = False,
    *,
    viewing: Viewing,
    passing: LearnerSettings,
    connection: Connection,
) -> None:
    """Watch the coach learn to pass, on the practice pitch or on a real server.

    First come the baseline's set-ups, then those with online learning. The last half of these are scored.
    """
    drill = Drill(**settings.model_dump(exclude={"passes", "baseline"}))
    observer = ObserverSettings(team=TEAM, baseline=settings.baseline, drill=True, journal_events=10 * MOST_SETUPS)
    brief = Brief(connection, observer, passing, ScoutSettings(), AdvisorSettings(), viewing)
    run_to_the_end(connection, rehearse(brief, drill, settings.passes, _address(server) if server else None, as_json))


def _address(server: str) -> tuple[str, int]:
    host, _, port = server.rpartition(":") if ":" in server else (server, ":", "6000")
    if not host or not port.isdecimal() or not 0 < int(port) <= 65533:
        raise TouchlineError(f"--server: {server!r} is not HOST:PORT")
    return host, int(port)
