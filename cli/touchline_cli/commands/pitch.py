"""`touchline pitch`: the practice server."""

import sys
from typing import Annotated

import typer

from touchline_pitch.server.udp import Ports, serve

app = typer.Typer()

PlayerPort = Annotated[int, typer.Option(min=0, max=65535, help="The server's port for players.")]
TrainerPort = Annotated[int, typer.Option(min=0, max=65535, help="The server's port for the trainer.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same set-ups and the same noise.")]


@app.command()
def pitch(
    listen: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: PlayerPort = 6000,
    trainer_port: TrainerPort = 6001,
    coach_port: Annotated[int, typer.Option(min=0, max=65535, help="The server's port for online coaches.")] = 6002,
    real_time: Annotated[bool, typer.Option("--real-time", help="Play 10 cycles a second, not in synch mode.")] = False,
    seed: Seed = 0,
) -> None:
    """Serve the practice pitch, a stand-in for rcssserver, until a trainer ends the match."""

    def announce(ports: Ports) -> None:
        where = f"players {ports.player}, trainer {ports.trainer}, coach {ports.coach}"
        print(f"The practice pitch is open on {listen}: {where}", file=sys.stderr)

    serve(Ports(port, trainer_port, coach_port), host=listen, synch=not real_time, seed=seed, ready=announce)
