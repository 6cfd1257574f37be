from contextlib import ExitStack

import pytest

from tests.other_browsers import drivers
from tests.other_browsers.network import HOSTS, Network
from tests.other_browsers.screens import Screen
from tests.servers import Server


@pytest.fixture
def server(tmp_path):
    """Not started until there is a browser."""
    return Server(tmp_path / "data", env={"GLOAMING_HOSTS": ",".join(HOSTS)})


@pytest.fixture
def network(server):
    with Network(server) as network:
        yield network


@pytest.fixture(params=[drivers.firefox, drivers.webkit])
def device(request, server, network, tmp_path_factory):
    """`device(host, size)` is a new window. Windows at different hosts have different cookies."""

    def new(host, size):
        return Screen(new.window(size), f"http://{host}:{server.port}")

    def start_afresh():
        engine.close()
        new.window = engine.enter_context(request.param(network, tmp_path_factory.mktemp("home")))

    new.start_afresh = start_afresh
    with ExitStack() as engine:
        start_afresh()
        with server:
            yield new
    assert "Traceback" not in server.log, server.log
