from touchline.bus.link import BusSettings
from touchline.bus.shell import serve
from touchline_cli.roles import Tell
from touchline_evaluator.service import evaluator_service


async def play(_tell: Tell, bus: BusSettings) -> None:
    await serve(evaluator_service(), bus)
