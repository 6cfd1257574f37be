"""Each engine as a function that opens windows. A window can go to a page, run a script and act as a user would.

Firefox speaks WebDriver BiDi by itself, so it needs no geckodriver, which Debian lacks. WebKit speaks WebDriver.
"""

import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request

from websockets.sync.client import connect

from tests.engines import wait_until
from tests.programs import need
from tests.servers import DIRECT, free_port

FIREFOX_PREFERENCES = {
    "layout.css.field-sizing.enabled": False,  # As before Firefox 152, and on most iPhones.
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks5_remote_dns": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.update.disabledForTesting": True,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
}


class DriverError(Exception):
    pass


class Crashed(Exception):
    """The engine's process for pages has died, and its windows with it."""


class FirefoxWindow:
    def __init__(self, send, size):
        self.send, self.context = send, send("browsingContext.create", type="window")["context"]
        send("browsingContext.setViewport", context=self.context, viewport=size)

    def go(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def run(self, expression):
        as_json = f"Promise.resolve({expression}).then((value) => JSON.stringify(value ?? null))"
        answer = self.send("script.evaluate", expression=as_json, target={"context": self.context}, awaitPromise=True)
        if answer["type"] != "success":
            raise DriverError(answer["exceptionDetails"]["text"])
        return json.loads(answer["result"]["value"])

    def act(self, source):
        self.send("browsingContext.activate", context=self.context)
        self.send("input.performActions", context=self.context, actions=[source])


@contextmanager
def firefox(network, folder):
    program, port, numbers = need("firefox-esr", "firefox"), free_port(), count()
    preferences = {**FIREFOX_PREFERENCES, "network.proxy.socks_port": network.port}
    lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items()]
    (folder / "user.js").write_text("".join(lines))

    def send(method, **params):
        bidi.send(json.dumps({"id": next(numbers), "method": method, "params": params}))
        answer = json.loads(bidi.recv(timeout=60))
        if answer["type"] != "success":
            raise DriverError(answer["message"])
        return answer["result"]

    command = [program, "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", str(port)]
    with running(command, port, folder), connect(f"ws://127.0.0.1:{port}/session", proxy=None, open_timeout=60) as bidi:
        send("session.new", capabilities={})
        yield lambda size: FirefoxWindow(send, size)


class WebKitWindow:
    def __init__(self, send, size):
        self.send_to_session, self.handle = send, send("window/new", type="window")["handle"]
        self.send("window/rect", **size)  # It will not be narrower than about 450 px.

    def send(self, command, **params):
        self.send_to_session("window", handle=self.handle)
        return self.send_to_session(command, **params)

    def go(self, url):
        self.send("url", url=url)

    def run(self, expression):
        return self.send("execute/sync", script=f"return {expression}", args=[])

    def act(self, source):
        self.send("actions", actions=[source])


@contextmanager
def webkit(network, folder):
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    port = free_port()
    command = [need("xvfb-run"), "-a", "-s", "-screen 0 1400x1000x24", need("dbus-run-session"), "--"]
    command += [need("WebKitWebDriver"), "--host=127.0.0.1", f"--port={port}"]
    program = need("MiniBrowser", *map(str, Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    # It ignores a SOCKS proxy that is given as a capability.
    proxy = dict.fromkeys(["http_proxy", "https_proxy"], f"socks5://127.0.0.1:{network.port}")
    proxy["no_proxy"] = "127.0.0.1"  # The driver's own line to the browser.

    def post(path, **params):
        request = Request(f"http://127.0.0.1:{port}/{path}", json.dumps(params).encode())
        try:
            with DIRECT.open(request, timeout=60) as response:
                return json.load(response)["value"]
        except HTTPError as error:
            said = error.read().decode()
            raise (Crashed if "invalid session id" in said else DriverError)(said) from None

    def send(command, **params):
        return post(f"session/{session}/{command}", **params)

    with running(command, port, folder, WEBKIT_DISABLE_COMPOSITING_MODE="1", NO_AT_BRIDGE="1", **proxy):
        options = {"webkitgtk:browserOptions": {"binary": program, "args": ["--automation"]}}
        session = post("session", capabilities={"alwaysMatch": options})["sessionId"]
        yield lambda size: WebKitWindow(send, size)


@contextmanager
def running(command, port, folder, **variables):
    """With none of the user's settings, proxies or screens. Whatever it starts ends with it."""
    variables |= {"PATH": os.environ["PATH"], "HOME": str(folder), "TMPDIR": str(folder), "LANG": "C.UTF-8"}
    with subprocess.Popen(command, env=variables, start_new_session=True) as process:
        try:
            wait_until(lambda: process.poll() is not None or listens(port))
            assert process.poll() is None, f"{command} did not start"
            yield
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGTERM)


def listens(port):
    with socket.socket() as attempt:
        return attempt.connect_ex(("127.0.0.1", port)) == 0
