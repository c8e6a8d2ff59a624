from touchline.bus.link import BusSettings
from touchline_cli.roles import Tell
from touchline_dashboard.server import serve
from touchline_dashboard.settings import PageSettings


async def play(tell: Tell, bus: BusSettings, port: int) -> None:
    """Tells the page's address, and then serves it."""
    await serve(bus, PageSettings(dashboard_port=port), tell)
