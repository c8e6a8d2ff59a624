"""What the match sees of services that go away, on the practice pitch and on the real server."""

import asyncio
import contextlib

import pytest

from tests.brokers import running_broker
from tests.commands import eventually, report_of
from tests.live.stack import SERVICES, OpenEndedDrill, Stack, open_pitch
from tests.servers import DRILL_OPTIONS, free_ports, rcssserver
from touchline.bus.board import Board
from touchline.bus.link import BusSettings
from touchline.messages.advice import PASS_ALWAYS, Advice, Ledger
from touchline_pitch.client.player import PlayerClient
from touchline_pitch.client.udp import run_clients
from touchline_pitch.drill.run import TEAM


@contextlib.contextmanager
def serving(kind, stack, ports):
    if kind == "rcssserver":
        with rcssserver(ports=ports, **DRILL_OPTIONS):
            yield
    else:
        pitch = open_pitch(stack, ports)
        yield
        pitch.kill()


@pytest.mark.parametrize("server", ["practice pitch", "rcssserver"])
async def test_the_match_goes_on_through_outages_and_the_next_is_picked_up(server, tmp_path):
    ports = free_ports()
    with running_broker("embedded") as broker, Stack(broker, tmp_path, ports.coach) as stack:
        board = Board(BusSettings(broker.address), (Advice, Ledger))
        async with board.link.open():
            with serving(server, stack, ports):
                stack.start(*SERVICES)
                drill = OpenEndedDrill(ports)
                (match,) = await eventually(board.matches, 120)

                def ledger():
                    return board.latest(match, Ledger) or Ledger()

                await eventually(lambda: ledger().in_force.get("pass", PASS_ALWAYS) != PASS_ALWAYS, 120)
                status = await asyncio.to_thread(report_of, "status", "--broker", broker.url)
                assert {each["service"] for each in status["services"] if each["state"] == "up"} == set(SERVICES)
                assert status["matches"][0]["in_force"]["pass"] != PASS_ALWAYS

                # A player who joins late gets the rules.
                stack.stop("learner")
                late = PlayerClient(TEAM, lambda *_: "")
                joined = asyncio.create_task(
                    asyncio.to_thread(run_clients, [late], host="127.0.0.1", ports=ports, wait=30)
                )
                drill.team.append(late)
                await eventually(lambda: drill.holds(board.latest(match, Advice)))

                # With all but the observer gone, the players keep their advice.
                for service in ("advisor", "evaluator"):
                    stack.running[service].kill()
                broker.kill()
                before = drill.setups
                await eventually(lambda: drill.setups > before + 100)
                assert drill.holds(board.latest(match, Advice))
                await asyncio.to_thread(broker.start)
                await eventually(lambda: board.matches()[match].cycle > drill.cycles[-1] - 500)
                assert board.matches()[match].missed_cycles == 0

                # A killed observer gets back into the same match.
                stack.running["observer"].kill()
                killed_at = drill.cycles[-1]
                stack.start("observer", "advisor")
                await eventually(lambda: board.matches()[match].cycle > killed_at + 300)
                await asyncio.to_thread(drill.finish)
                await joined
                await eventually(lambda: board.matches()[match].state == "finished")
                assert drill.saw_every_cycle()

            with serving(server, stack, ports):
                drill = OpenEndedDrill(ports)
                await eventually(lambda: drill.setups > 10)
                await asyncio.to_thread(drill.finish)
                await eventually(lambda: [each.state for each in board.matches().values()] == ["finished"] * 2)
        stack.stop("observer")
        events = stack.journalled(match)

    (gap,) = [event for event in events if event.kind == "gap"]
    assert gap.cycle <= killed_at + 5 < gap.end_cycle
    assert all(event.end_cycle <= gap.cycle or event.cycle >= gap.end_cycle for event in events if event is not gap)
    assert "Traceback" not in stack.log()
