from touchline_cli.roles import Tell
from touchline_pitch.drill.run import practise, run_drill
from touchline_pitch.drill.setups import Drill
from touchline_pitch.server.udp import Ports


def play(tell: Tell, drill: Drill, setups: int, server: tuple[str, int] | None, wait: float) -> None:
    """Tells the coach's port, and then plays."""
    if server is None:
        practise(drill, setups, ready=lambda ports: tell(ports.coach), wait=wait)
    else:
        host, port = server
        tell(port + 2)
        run_drill(drill, setups, host=host, ports=Ports(port, port + 1, port + 2), wait=wait)
