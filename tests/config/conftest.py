import pytest

from tests.servers import Server


@pytest.fixture(scope="package")
def probe(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("probe") / "data", "tests.config.probe_settings") as server:
        yield server


@pytest.fixture
def server(tmp_path):
    """Not started yet, on a folder that does not exist yet."""
    server = Server(tmp_path / "новая папка", "tests.config.probe_settings")
    yield server
    server.stop()
