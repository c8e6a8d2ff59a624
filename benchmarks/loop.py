"""The live loop's latency and memory, with each service in its own process, on both brokers."""

import asyncio
import itertools
import socket
import tempfile
import time

from benchmarks.services import Stopwatch, megabytes, service, spread
from tests.brokers import KINDS, running_broker
from touchline.bus.link import ONLOOKER, BusSettings, Link
from touchline.features import features
from touchline.messages.advice import Ledger
from touchline.messages.events import Event
from touchline.messages.match import Ball, Frame, Match, Player
from touchline_pitch.drill.offline import play
from touchline_pitch.drill.setups import Drill

FRAMES = 1000
EXAMPLES = 1176
TIMED = 200
RUNS = 3


def sight(cycle):
    players = "".join(
        f' ((p "{team}" {unum}) {sign * (4.4 * unum + cycle % 50 / 100):g} {5.13 * (unum - 6):g} 0.01 -0.02 12 -30)'
        for team, sign in (("Alpha", -1), ("Beta", 1))
        for unum in range(1, 12)
    )
    return f"(see_global {cycle} ((g r) 52.5 0) ((g l) -52.5 0) ((b) 0 0 0 0){players})\0".encode()


async def datagram_to_subscriber(broker, folder):
    """A 22-player frame every 25 ms, from the server's socket to a subscriber that has checked the message."""
    loop, sent, delays = asyncio.get_running_loop(), {}, []

    def receive(delivery):
        if isinstance(delivery.message, Frame):
            delays.append(time.perf_counter() - sent[delivery.message.cycle])

    with socket.socket(type=socket.SOCK_DGRAM) as server:
        server.bind(("127.0.0.1", 0))
        server.setblocking(False)
        seat = ("--team", "Alpha", "--coach-port", server.getsockname()[1], "--data-dir", folder)
        with service("observer", broker, *seat, "--frame-rate", "inf") as observer:
            async with Link(BusSettings(broker.address), ONLOOKER, [Frame], receive).open():
                _, coach = await loop.sock_recvfrom(server, 100)
                server.sendto(b"(init l ok)\0", coach)
                for cycle in range(FRAMES):
                    await asyncio.sleep(0.025)
                    datagram = sight(cycle)
                    sent[cycle] = time.perf_counter()
                    server.sendto(datagram, coach)
            return delays, megabytes(observer)


def drill_passes(seed):
    """Passes under "pass always", as the observer would publish them."""
    for number, (setup, _, outcome, _) in enumerate(play(Drill(seed=seed)), 1):
        ours = [Player(unum=2 + n, x=at.real, y=at.imag) for n, at in enumerate((setup.passer, *setup.receivers))]
        theirs = [Player(unum=2, x=at.real, y=at.imag) for at in setup.opponents]
        frame = Frame(cycle=7 * number, ball=Ball(x=setup.ball.real, y=setup.ball.imag), our=ours, opp=theirs)
        pass_ = {"kind": "pass", "team": "our", "player": 2, "receiver": 3, "outcome": outcome.value}
        yield Event(number=number, cycle=frame.cycle, before=frame, features=features(frame, 2, 3), **pass_)


async def example_to_advice(broker, folder, *learning):
    """The 200 passes around the 1,176th, one at a time, in each of three drills."""
    stopwatch, observer = Stopwatch(broker), Link(BusSettings(broker.address), "observer", (), lambda _: None)
    with (
        service("learner", broker, "--data-dir", folder, *learning) as learner,
        service("advisor", broker) as advisor,
        service("evaluator", broker) as evaluator,
    ):
        async with stopwatch.link.open(), observer.open():
            await stopwatch.until_up("learner", "advisor", "evaluator")
            for seed in range(RUNS):
                match, events = f"drill-{seed}", drill_passes(seed)
                observer.publish(match, Match(team="Alpha", side="left", state="playing", drill=True))
                observer.publish(match, Ledger())
                await asyncio.sleep(0.5)
                for event in itertools.islice(events, EXAMPLES - TIMED // 2):
                    observer.publish(match, event)
                    await asyncio.sleep(0.002)
                await asyncio.sleep(1)
                for event in itertools.islice(events, TIMED):
                    if event.outcome != "lost":
                        stopwatch.start(match, event.number)
                    observer.publish(match, event)
                    await asyncio.sleep(0.05)
                await stopwatch.until_quiet()
            return stopwatch, {
                "learner": megabytes(learner),
                "advisor": megabytes(advisor),
                "evaluator": megabytes(evaluator),
            }


def main() -> None:
    print("Targets: datagram to subscriber, p99 under 5 ms; example to advice, p99 under 100 ms; 300 MB a service")
    for kind in KINDS:
        with running_broker(kind) as broker, tempfile.TemporaryDirectory() as folder:
            delays, observer = asyncio.run(datagram_to_subscriber(broker, folder))
        print(f"{kind}\n  datagram to subscriber: {spread(delays)}; observer {observer:.0f} MB")
        for method in ("lane", "paper") if kind == "mosquitto" else ("lane",):
            with running_broker(kind) as broker, tempfile.TemporaryDirectory() as folder:
                stopwatch, memory = asyncio.run(example_to_advice(broker, folder, "--features", method))
            print(f"  {method} features, example to advice: {spread(stopwatch.to_the_end)}")
            print(f"    those that changed the advice: {spread(stopwatch.to_advice)}")
            print("    " + ", ".join(f"{name} {size:.0f} MB" for name, size in memory.items()))


if __name__ == "__main__":
    main()
