"""Touchline's services as processes of their own, beside a drill whose players a test can question."""

import contextlib
import itertools
import subprocess
import threading
import time

from tests.commands import words
from tests.servers import free_ports
from touchline import clang
from touchline.advice.bundle import Bundle
from touchline_observer.journal import Journal
from touchline_pitch.client.udp import run_clients
from touchline_pitch.drill.run import TEAM, cast
from touchline_pitch.drill.setups import Drill

SERVICES = ("observer", "learner", "advisor", "evaluator")


class Stack(contextlib.ExitStack):
    def __init__(self, broker, folder, coach_port):
        super().__init__()
        self.folder, self.running = folder, {}
        self._common = ["--broker", broker.url, "--wait", "inf"]
        seat_port = free_ports().coach
        self._options = {
            "observer": ["--team", TEAM, "--coach-port", seat_port, "--data-dir", folder],
            "learner": ["--data-dir", folder],
        }
        self._log = self.enter_context((folder / "services.log").open("ab"))
        self.spawn("seat", "--team", TEAM, "--coach-port", coach_port, "--seat-port", seat_port, "--wait", "inf")

    def spawn(self, *arguments):
        process = subprocess.Popen(words(*arguments), stdout=self._log, stderr=self._log)
        self.callback(process.wait)
        self.callback(process.kill)
        return process

    def start(self, *services):
        for service in services:
            self.running[service] = self.spawn(service, *self._common, *self._options.get(service, ()))

    def stop(self, *services):
        for service in services:
            process = self.running.pop(service)
            process.terminate()
            assert process.wait(30) == 0

    def log(self):
        return (self.folder / "services.log").read_text()

    def journalled(self, match):
        """Every event of a match. The observer must have stopped."""
        (path,) = (self.folder / "journal").glob("*.sqlite")
        with contextlib.closing(Journal(path)) as journal:
            events = []
            while page := journal.page(match, len(events) + 1).events:
                events += page
            return events


class OpenEndedDrill:
    """It plays at a gentle pace until it is told to finish."""

    def __init__(self, ports, seconds_a_cycle=0.002):
        self.trainer, players = cast(Drill(), None, wait=200)
        self.team = [player for player in players if player.team == TEAM][1:]  # Number 1 leaves at once.
        self.cycles = []
        handle = self.trainer.handle

        def unhurried(kind, message):
            if kind == "see_global":
                self.cycles.append(int(message.split()[1]))
                time.sleep(seconds_a_cycle)
            return handle(kind, message)

        self.trainer.handle = unhurried
        options = {"host": "127.0.0.1", "ports": ports, "wait": 60}
        self._thread = threading.Thread(
            target=run_clients, args=([self.trainer, *players],), kwargs=options, daemon=True
        )
        self._thread.start()

    @property
    def setups(self):
        return len(self.trainer.tally.outcomes)

    def holds(self, advice):
        """Has every player of the team exactly these rules on?"""
        wanted = Bundle.from_messages([clang.parse(text) for text in advice.kinds["pass"].clang])
        return all(player.rulebook.on == set(wanted.rules) for player in self.team)

    def saw_every_cycle(self):
        return all(0 <= later - earlier <= 1 for earlier, later in itertools.pairwise(self.cycles))

    def finish(self):
        self.trainer.wanted = self.setups + 3
        self._thread.join(60)
        assert not self._thread.is_alive()


def open_pitch(stack, ports):
    return stack.spawn("pitch", "--port", ports.player, "--trainer-port", ports.trainer, "--coach-port", ports.coach)


@contextlib.contextmanager
def coached_drill(broker, folder):
    ports = free_ports()
    with Stack(broker, folder, ports.coach) as stack:
        open_pitch(stack, ports)
        stack.start(*SERVICES)
        yield stack, OpenEndedDrill(ports)
