"""One real server and one Chromium for all browser tests. Each test has its own campaign and its own devices.

The fixtures last only for this package: while Playwright is open, the ORM and async_to_sync refuse to run.
"""

import json

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import dice
from tests.browser.games import Game
from tests.browser.screens import HOST, LAPTOP, PATIENCE, Screen
from tests.browser.wifi import Wifi
from tests.programs import need
from tests.servers import Server

# The first is the same engine with no windows, and takes about half the time.
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-sync",
    "--disable-quic",
    "--ignore-certificate-errors",  # A service worker does not share its context's leave to ignore them.
    "--no-first-run",
    "--no-proxy-server",
    # On localhost a browser allows more than it does on the plain HTTP of a home network.
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP *.tunnel.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="package")
def browser():
    program = need(*PROGRAMS)
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("browser") / "data", "tests.browser_settings") as server:
        yield server


@pytest.fixture(scope="package")
def demo(server):
    """What `manage.py demo --json` prints. All tests share these campaigns, so only look at them."""
    return json.loads(server.manage("demo", "--json"))


@pytest.fixture(autouse=True)
def _same_luck(request, server):
    dice.seed(request.node.nodeid, server.data)


@pytest.fixture
def device(browser, server):
    """`device(person, path, size=PHONE, language="ru")` is a new browser with that person's cookies, at that page.

    With no person it is a stranger's. Other keywords go to Playwright's `new_context`.
    """
    screens, printed = [], len(server.log)

    def new(person=None, path=None, *, size=LAPTOP, language="en", port=server.port, kind=Screen, **options):
        context = browser.new_context(base_url=f"http://{HOST}:{port}", viewport=size, locale=language, **options)
        context.set_default_timeout(PATIENCE)
        screens.append(screen := kind(context, language))
        if person:
            context.add_cookies([{"name": c.name, "value": c.value, "domain": HOST, "path": "/"} for c in person.jar])
        return screen.open(path or person.home) if path or person else screen

    yield new
    complaints = [complaint for screen in screens for complaint in screen.complaints]
    for screen in screens:
        screen.context.close()
    assert not complaints, "The console is not clean"
    assert "Traceback" not in server.log[printed:], server.log[printed:]


@pytest.fixture
def wifi(server):
    """`device(..., port=wifi.port)` reaches the server through it."""
    yield (wifi := Wifi(server))
    wifi.close()


@pytest.fixture
def faces(server):
    """`faces(20, 3)` makes the server's next two dice show 20 and 3."""
    return lambda *faces: dice.script(*faces, data=server.data)


@pytest.fixture
def godbound(server):
    return Game(server, "godbound")


@pytest.fixture
def polymorph(server):
    return Game(server, "polymorph")


@pytest.fixture(params=["godbound", "polymorph"])
def game(request, server):
    """Runs the test once in each system."""
    return Game(server, request.param)
