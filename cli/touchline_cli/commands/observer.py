import asyncio
import contextlib

import typer

from touchline.bus.link import BusSettings
from touchline_cli.live.running import run_service
from touchline_cli.live.settings import ServiceConnection, Storage
from touchline_cli.options import with_settings
from touchline_observer.live import coach_every_match, open_journal, warm_up
from touchline_observer.settings import SeatSettings
from touchline_observer.station import Station

app = typer.Typer()


@app.command()
@with_settings
def observer(seat: SeatSettings, connection: ServiceConnection, storage: Storage) -> None:
    """Be the team's coach on the server, for this match and the next: publish frames and events, and say advice."""

    async def serve(bus: BusSettings) -> None:
        await asyncio.to_thread(warm_up)
        with contextlib.closing(await open_journal(storage.data_dir, seat, connection.wait)) as journal:
            station = Station(bus, journal, seat)
            async with station.link.open():
                await coach_every_match(station, seat, connection.wait)

    run_service("observer", connection, serve)
