"""Feeds damaged logs and datagrams through the readers and the detector: `python -m tests.rcss.fuzz ROUNDS [SEED]`.

Set NUMBA_BOUNDSCHECK=1, and a NUMBA_CACHE_DIR of its own, to make a read out of bounds an IndexError.
"""

import gzip
import sys
import tempfile
import warnings
from collections import Counter
from pathlib import Path
from random import Random

import numpy as np

from tests.rcss.recorded import FIXTURES, content, datagrams, fixture
from touchline.events.detector import Detector
from touchline.events.match import read_match
from touchline.events.summary import summarise
from touchline.events.table import rows
from touchline.rcss.coach import CoachReader
from touchline.rcss.frames import FARTHEST
from touchline.rcss.logs.log import LogError
from touchline.rcss.received import See, WireError

TOKENS = [*(bytes([byte]) for byte in b'\0\n ()[]{}",:\\-.e0\xff'), b"1e999", b"9" * 30, b"nan", b"null", b"127", b"-1"]


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 3, 30])):
        place, other = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
        length = chance.choice([0, 1, 1, 4, 200])
        data[place : place + length] = chance.choice(
            [b"", chance.choice(TOKENS), chance.choice(TOKENS), chance.randbytes(length), data[other : other + length]]
        )
    return bytes(data[: chance.randrange(len(data) + 1)] if chance.random() < 0.3 else data)


def is_sane(frames):
    return all((np.abs(frames.records[field]) <= FARTHEST).all() for field in ("ball", "position", "velocity"))


def fuzz_logs(rounds, chance, path):
    names = sorted(log.name.removesuffix(".rcg.gz") for log in FIXTURES.glob("*.rcg.gz"))
    for _ in range(rounds):
        data = content(chance.choice(names))[: chance.choice([30_000, 150_000])]
        path.write_bytes(damaged(gzip.compress(data, 1) if chance.random() < 0.1 else data, chance))
        try:
            match = read_match(path)
        except LogError:
            yield "logs refused"
            continue
        assert is_sane(match.frames)
        assert len(rows(match)) == summarise(match).events
        yield "logs read"


def fuzz_wire(rounds, chance):
    traffic = datagrams(fixture("text-6"))
    for _ in range(rounds // 20):
        reader = CoachReader("Alpha")
        detector = Detector(reader.parameters)
        for datagram in traffic[:200]:
            try:
                message = reader.read(damaged(datagram, chance) if chance.random() < 0.5 else datagram)
            except WireError:
                yield "datagrams refused"
                continue
            if isinstance(message, See):
                assert is_sane(message.frame)
                detector.feed(message.frame.turned())
            yield "datagrams read"


def main(rounds, seed=0):
    warnings.simplefilter("error", RuntimeWarning)
    chance = Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        counts = Counter(fuzz_logs(rounds, chance, Path(folder, "match.rcg"))) + Counter(fuzz_wire(rounds, chance))
    print(*(f"{count} {outcome}" for outcome, count in sorted(counts.items())), sep="\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
