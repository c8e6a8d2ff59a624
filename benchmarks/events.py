"""The event detector: how far it agrees with other sources, and what a live frame costs."""

import os
import time
from pathlib import Path
from statistics import mean

from tests.events import measures
from tests.events.measures import MATCHES, WITH_TRAFFIC, Guess
from tests.rcss.recorded import datagrams, fixture
from touchline.events.detector import Detector
from touchline.rcss.coach import CoachReader
from touchline.rcss.received import See


def microseconds_a_frame(players: int) -> float:
    """To parse a see_global, turn the pitch and detect."""
    traffic = datagrams(fixture("text-6"))
    sights = [datagram for datagram in traffic if datagram.startswith(b"(see_global")]
    if players < 22:
        sights = [b" ((p ".join(sight.split(b" ((p ")[: players + 1]) + b")" for sight in sights]
    times = []
    for _ in range(10):
        reader = CoachReader("Alpha")
        detector = Detector(reader.parameters)
        start = time.process_time()
        for message in map(reader.read, sights):
            assert isinstance(message, See)
            detector.feed(message.frame.turned())
        times.append((time.process_time() - start) / len(sights) * 1e6)
    return min(times)


def agreement(recordings: Path) -> None:
    print(f"{'F1':<22}{'rcg2data':>9}{'no flags':>10}{'(all kinds)':>13}{'live':>7}{'kicks':>7}")
    print(f"{'target':<22}{0.95:9}{0.93:10}{'':13}{0.99:7}{0.99:7}")
    for name in dict.fromkeys([*MATCHES, *WITH_TRAFFIC]):
        log, line = recordings / f"{name}.rcg.gz", f"{name:<22}"
        if name in MATCHES:
            passes, all_kinds = measures.without_kick_flags(log)
            line += f"{measures.against_rcg2data(log):9.3f}{passes:10.3f}{all_kinds:13.3f}"
        if name in WITH_TRAFFIC:
            line = f"{line:<54}{measures.live_against_log(log):7.3f}{measures.kicks_found_live(log):7.3f}"
        print(line)


def intent(guesses: list[Guess]) -> None:
    called = [guess for guess in guesses if guess.called]
    failed = [guess for guess in called if guess.next_player not in (guess.called, guess.kicker)]
    completed = [guess for guess in guesses if guess.next_player not in (None, guess.kicker)]
    dribbles = [guess for guess in guesses if guess.next_player == guess.kicker and not guess.called]
    print(f"\n{'Kicks, judged as if they had failed':<46}{'count':>6}{'a pass':>8}{'right receiver':>16}")
    for title, group, truths in (
        ("the passer called a receiver", called, [guess.called for guess in called]),
        ("  and another player or nobody got the ball", failed, [guess.called for guess in failed]),
        ("a team-mate played the ball next", completed, [guess.next_player for guess in completed]),
        ("the kicker played the ball next", dribbles, None),
    ):
        line = f"{title:<46}{len(group):6}{mean(guess.receiver is not None for guess in group):8.1%}"
        if truths:
            line += f"{mean(guess.receiver == truth for guess, truth in zip(group, truths, strict=True)):16.1%}"
        print(line)


def main() -> None:
    for players in (3, 22):
        print(f"A live frame of {players} players, parsed, turned and judged: {microseconds_a_frame(players):.0f} µs")
    if "TOUCHLINE_TEST_DATA" not in os.environ:
        print("TOUCHLINE_TEST_DATA is not set, so there are no whole matches to compare.")
        return
    recordings = Path(os.environ["TOUCHLINE_TEST_DATA"], "recordings")
    agreement(recordings)
    logs = [recordings / f"{name}.rcg.gz" for name in MATCHES if name in WITH_TRAFFIC]
    intent([guess for log in logs for guess in measures.guesses(log)])


if __name__ == "__main__":
    main()
