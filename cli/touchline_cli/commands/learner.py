import typer

from touchline.bus.shell import serve
from touchline_cli.live.logs import MoreLogs, with_logs
from touchline_cli.live.preparation import best_unless_chosen
from touchline_cli.live.running import run_service
from touchline_cli.live.settings import ConsumerConnection, Storage
from touchline_cli.options import with_settings
from touchline_learner.scouting.settings import ScoutSettings
from touchline_learner.service import learner_service
from touchline_learner.settings import LearnerSettings

app = typer.Typer()


@app.command()
@with_settings
def learner(
    context: typer.Context,
    connection: ConsumerConnection,
    storage: Storage,  # Gives the learner's --data-dir its default.
    passing: LearnerSettings,
    scouting: ScoutSettings,
    more_logs: MoreLogs = None,
) -> None:
    """Turn events into examples, keep them, retrain as they arrive, and publish models."""
    scouting = best_unless_chosen(scouting, context)
    run_service(
        "learner", connection, lambda bus: serve(learner_service(*with_logs(passing, scouting, more_logs)), bus)
    )
