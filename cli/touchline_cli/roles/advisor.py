from touchline.bus.link import BusSettings
from touchline.bus.shell import serve
from touchline_advisor.advisor import advisor_service
from touchline_advisor.settings import AdvisorSettings
from touchline_cli.roles import Tell


async def play(_tell: Tell, bus: BusSettings, settings: AdvisorSettings) -> None:
    await serve(advisor_service(settings), bus)
