import asyncio

from touchline.bus.embedded import embedded_broker
from touchline_cli.roles import Tell


async def play(tell: Tell) -> None:
    async with embedded_broker() as broker:
        tell(broker)
        await asyncio.Event().wait()
