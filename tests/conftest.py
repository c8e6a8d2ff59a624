import pytest
from hypothesis import settings

from tests.brokers import KINDS, running_broker

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_data_directory(tmp_path_factory, monkeypatch):
    """No test may write to the user's own journal."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))


@pytest.fixture(params=KINDS)
def broker(request):
    """Each test that asks for it runs on both brokers."""
    with running_broker(request.param) as running:
        yield running
