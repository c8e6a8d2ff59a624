"""How far the detector agrees with other sources. The tests hold these figures, and the benchmark prints them."""

import csv
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tests.rcss.recorded import as_the_coach_saw, beside, datagrams
from touchline.events import intent
from touchline.events.detector import Detector
from touchline.events.geometry import NOBODY
from touchline.events.match import read_match
from touchline.events.moments import Scanner
from touchline.events.touches import BLOCK, KICK
from touchline.rcss import frames
from touchline.rcss.coach import CoachReader
from touchline.rcss.frames import Frames
from touchline.rcss.modes import PLAY_ON
from touchline.rcss.pitch import SIDES, slot
from touchline.rcss.received import Said

MATCHES = [*(f"selfplay-{number}" for number in range(1, 5)), "helios-wrighteagle-1", "helios-wrighteagle-2"]
WITH_TRAFFIC = ["selfplay-1", "selfplay-2", "helios-wrighteagle-1", "shootout", "binary-v1", "binary-v2", "binary-v3"]

# helios-base's call for a pass: p, then a number in base 74 whose last four bits are the receiver.
_HELIOS_DIGITS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ ().+-*/?<>_0123456789"
_HELIOS_TEAMS = ("Alpha", "Beta", "HELIOS_base")

match_of = cache(read_match)


def detect(parameters, seen, **options):
    detector = Detector(parameters, **options)
    return detector.feed(seen) + detector.flush()


def f1(ours, theirs):
    return 2 * len(ours & theirs) / (len(ours) + len(theirs))


def completed(events):
    passes = (event for event in events if event.kind == "pass" and event.outcome == "complete")
    return {(event.side, event.player, event.cycle, event.to_player) for event in passes}


def without_places(events):
    """Frame numbers and the last decimals differ from source to source."""
    return {event._replace(frame=0, end_frame=0, x=0, y=0, end_x=0, end_y=0) for event in events}


def against_rcg2data(log):
    with beside(log, ".events.csv").open(newline="") as table:
        passes = [row for row in csv.DictReader(table) if row["Type"] == "Pass" and row["Success"] == "true"]
    theirs = {(SIDES.index(row["Side1"]), int(row["Unum1"]), int(row["Time1"]), int(row["Unum2"])) for row in passes}
    return f1(completed(match_of(log).events), theirs)


def without_kick_flags(log):
    """F1 against the result with them: of completed passes, and of all events."""
    match = match_of(log)
    bare = Frames(match.frames.records.copy())
    bare.flags[:] &= ~np.uint32(frames.KICK | frames.KICK_FAULT)
    events = detect(match.parameters, bare, precision=match.precision)
    return f1(completed(events), completed(match.events)), f1(without_places(events), without_places(match.events))


def live_against_log(log):
    reader, seen = as_the_coach_saw(log)
    return f1(without_places(detect(reader.parameters, seen)), without_places(match_of(log).events))


def kicks_found_live(log):
    """The share of the kicks that the log flags as made in play_on which are found in the coach traffic."""
    logged = match_of(log).frames
    rows, slots = np.nonzero(logged.kicked[1:] & (logged.mode[:-1] == PLAY_ON)[:, np.newaxis])
    flagged = set(zip(logged.cycle[rows].tolist(), slots.tolist(), strict=True))
    reader, seen = as_the_coach_saw(log)
    kicks = [moment for moment in Scanner(reader.parameters).feed(seen) if moment.what == KICK]
    return len(flagged & {(kick.cycle, player) for kick in kicks for player in (kick.slot, kick.rival)}) / len(flagged)


class Guess(NamedTuple):
    """What the rule for failed passes makes of a kick, and what is known of it."""

    receiver: int | None
    called: int | None
    """Whom the kicker named in his team's own code, which the detector cannot read."""
    next_player: int | None
    """Who of his team played the ball next."""
    kicker: int


def guesses(log):
    """The rule applied to every kick by a helios-base player, as if it had failed."""
    reader, seen = as_the_coach_saw(log)
    calls = _helios_calls(log)
    touches = [moment for moment in Scanner(reader.parameters).feed(seen) if moment.what <= BLOCK]
    return [
        Guess(
            intent.receiver(kick, reader.parameters.number("ball_decay")),
            calls.get((kick.slot, kick.cycle)),
            following.unum if following.side == kick.side else None,
            kick.unum,
        )
        for kick, following in pairwise(touches)
        if kick.what == KICK and kick.rival == NOBODY and following.frame > kick.frame
        if reader.teams[kick.side] in _HELIOS_TEAMS
    ]


def _helios_calls(log):
    reader, calls = CoachReader(), {}
    for datagram in datagrams(log):
        if datagram.startswith(b"(see_global"):
            continue
        match reader.read(datagram):
            case Said(cycle, int(side), unum, text) if text.startswith("p") and reader.teams[side] in _HELIOS_TEAMS:
                number = sum(_HELIOS_DIGITS.index(digit) * 74**power for power, digit in enumerate(text[4:0:-1]))
                calls[slot(side, unum), cycle] = number % 16
    return calls
