"""Real brokers as processes on free loopback ports, so that a test can kill, pause and restart them."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from touchline.bus.broker import Broker

KINDS = ("mosquitto", "embedded")
SERVE_EMBEDDED = """
import asyncio, sys
from touchline.bus.embedded import embedded_broker

async def main():
    async with embedded_broker(int(sys.argv[1])):
        await asyncio.Event().wait()

asyncio.run(main())
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def find_program(name):
    return shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin") or pytest.skip(f"{name} is not installed")


class BrokerProcess:
    def __init__(self, kind, directory, config="allow_anonymous true"):
        self.address = Broker(host="127.0.0.1", port=free_port())
        self.url = f"mqtt://{self.address}"
        self.command = [sys.executable, "-c", SERVE_EMBEDDED, str(self.address.port)]
        if kind == "mosquitto":
            path = Path(directory) / "mosquitto.conf"
            stay_root = "user root" if os.geteuid() == 0 else ""  # Or it could not read the test's files.
            path.write_text(f"listener {self.address.port} 127.0.0.1\nset_tcp_nodelay true\n{stay_root}\n{config}\n")
            self.command = [find_program("mosquitto"), "-c", str(path)]

    def start(self):
        self.process = subprocess.Popen(self.command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.address.port)):
                return
            time.sleep(0.02)
        raise RuntimeError(f"the broker did not start: {self.command}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()


@contextlib.contextmanager
def running_broker(kind="mosquitto", **options):
    with tempfile.TemporaryDirectory() as directory:
        broker = BrokerProcess(kind, directory, **options)
        broker.start()
        try:
            yield broker
        finally:
            broker.kill()
