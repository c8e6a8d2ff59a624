"""What the benchmarks of the bus share: services as processes, and a stopwatch on the topics."""

import asyncio
import contextlib
import subprocess
import time
from collections import defaultdict

import numpy as np
import psutil

from tests.commands import eventually, words
from touchline.bus.link import ONLOOKER, BusSettings, Link
from touchline.messages.advice import Advice
from touchline.messages.models import PassModel


@contextlib.contextmanager
def service(name, broker, *options):
    process = subprocess.Popen(words(name, "--broker", broker.url, *options))
    try:
        yield psutil.Process(process.pid)
    finally:
        process.terminate()
        process.wait()


def megabytes(process):
    return process.memory_info().rss / 1e6


def spread(seconds):
    if not len(seconds):
        return "nothing to time"
    median, p99, worst = np.percentile(seconds, [50, 99, 100]) * 1000
    return f"median {median:.1f} ms, p99 {p99:.1f} ms, worst {worst:.1f} ms, of {len(seconds)}"


class Stopwatch:
    """Times each example to the model that has it, and, where that changes the advice, to the advice."""

    def __init__(self, broker):
        self.link = Link(BusSettings(broker.address), ONLOOKER, (PassModel, Advice), self._receive)
        self.to_model, self.to_advice = [], []
        self.waiting = defaultdict(dict)
        self._versions, self._changed_by = {}, {}

    def start(self, match, number):
        self.waiting[match][number] = time.perf_counter()

    @property
    def to_the_end(self):
        """For every example, how long until the bus had all that follows from it."""
        return [*self.to_model, *self.to_advice]

    async def until_up(self, *services):
        await eventually(lambda: {each.service for each in self.link.roster.everyone()} >= set(services), 300)

    async def until_quiet(self):
        await eventually(lambda: not any(self.waiting.values()))
        await asyncio.sleep(0.5)

    def _receive(self, delivery):
        now, match, message = time.perf_counter(), delivery.match, delivery.message
        if isinstance(message, PassModel):
            waiting = self.waiting[match]
            starts = [waiting.pop(number) for number in list(waiting) if number <= message.last_event]
            if self._versions.setdefault(match, message.version) != message.version and starts:
                self._changed_by[match, message.version] = starts.pop()
            self._versions[match] = message.version
            self.to_model += [now - start for start in starts]
        elif isinstance(message, Advice):
            starts = [self._changed_by.pop((match, text.version), None) for text in message.kinds.values()]
            self.to_advice += [now - start for start in starts if start]
