import subprocess

import pytest

from tests.brokers import find_program, running_broker
from tests.commands import only_line, touchline
from touchline.bus.board import Board
from touchline.bus.broker import Broker, BrokerError
from touchline.bus.link import BusSettings

SECRET = "s3cret/+#"


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    """Mosquitto behind TLS and a password."""
    folder = tmp_path_factory.mktemp("tls")
    key, certificate, passwords = folder / "key.pem", folder / "certificate.pem", folder / "passwords"
    subject = ["-subj", "/CN=broker", "-addext", "subjectAltName=IP:127.0.0.1"]
    make = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", certificate, *subject]
    subprocess.run([find_program("openssl"), *make], check=True, capture_output=True)
    subprocess.run([find_program("mosquitto_passwd"), "-b", "-c", passwords, "coach", SECRET], check=True)
    with running_broker(config=f"certfile {certificate}\nkeyfile {key}\npassword_file {passwords}") as broker:
        yield f"mqtts://coach@{broker.address}", certificate


async def test_a_service_logs_in_over_tls(guarded):
    url, certificate = guarded
    board = Board(BusSettings(Broker.at(url, SECRET, certificate)), [])
    async with board.link.open():
        assert board.link.connected.is_set()


async def test_a_certificate_of_an_unknown_authority_is_refused(guarded):
    with pytest.raises(BrokerError, match="certificate verify failed"):
        async with Board(BusSettings(Broker.at(guarded[0], SECRET), wait=0), []).link.open():
            pass


def test_a_wrong_password_fails_at_once_and_is_not_shown(guarded):
    url, certificate = guarded
    result = touchline("status", "--broker", url.replace("@", ":wrong1@"), "--broker-ca", certificate, "--wait", "inf")
    assert "refused the login" in only_line(result)
    assert "wrong1" not in result.stderr


@pytest.mark.parametrize("url", ["http://u:hunter2@host", "mqtt://u:hunter2@host:port", "mqtt://u:hunter2/x@host"])
def test_a_malformed_url_is_not_quoted(url):
    with pytest.raises(BrokerError) as error:
        Broker.at(url)
    assert "hunter2" not in str(error.value)


def test_the_scheme_and_the_port_may_be_left_out():
    assert Broker.at("somewhere") == Broker(host="somewhere", port=1883)
    assert Broker.at("mqtts://u:p%40ss@somewhere").password.get_secret_value() == "p@ss"
