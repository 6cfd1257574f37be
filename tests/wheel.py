"""Checks an installed wheel from outside the clone: `python -m tests.wheel ENVIRONMENT`. .ci/run calls it."""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
from contextlib import chdir
from pathlib import Path

from gloaming import __version__
from tests.devices import Device
from tests.programs import need
from tests.servers import DIRECT, ROOT, Server

FOLDERS = ["config", "rules", "sheets", "table", "templates", "static", "locale"]


def check_contents(environment):
    listing = "import importlib.metadata as m; print(*m.files('gloaming'), sep='\\n')"
    files = subprocess.check_output([environment / "bin/python", "-I", "-c", listing], text=True).splitlines()
    tops = {file.split("/")[0] for file in files}
    assert tops == {"..", "gloaming", f"gloaming-{__version__}.dist-info"}, tops
    tracked = subprocess.check_output([need("git"), "ls-files", *FOLDERS], cwd=ROOT, text=True).splitlines()
    missing = {f"gloaming/_app/{file}" for file in tracked} - set(files)
    assert tracked and not missing, missing
    assert not [file for file in files if re.search(r"sqlite3|secret-key", file)]


def get(server, path, language="en"):
    request = urllib.request.Request(server.url + path, headers={"Accept-Language": language})
    with DIRECT.open(request, timeout=30) as response:
        return response.read()


def check_a_roll(server, campaign):
    player = campaign["players"][0]
    with Device(server, campaign["gm"]).watch(server, campaign["id"]) as screen:
        number = Device(server, player["link"]).tap(server, player["sheet"] + "roll/", what="strength")
        screen.reach(number)
    assert screen.entries == [number] and "Strength" in screen.html, screen.html


def check_serving(server):
    assert __version__ in server.manage("--version")
    demo = json.loads(server.manage("demo", "--json"))
    with server:
        for path in ("/", demo["godbound"]["display"], demo["polymorph"]["display"]):
            page = get(server, path).decode()
            assets = re.findall(r'"(/static/[^"#]+)', page)
            assert assets and all(get(server, asset) for asset in assets)
        heading = re.search(r"<h1>(.*?)</h1>", get(server, "/", "ru").decode())[1]
        assert re.search("[а-я]", heading), f"The translations are not in the wheel: {heading}"
        check_a_roll(server, demo["godbound"])
    assert "Traceback" not in server.log, server.log


def main(environment):
    check_contents(environment)
    engines = {name: os.environ[name] for name in ("DATABASE_URL", "REDIS_URL") if name in os.environ}
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        env = engines | {"PYTHONPATH": ""}
        check_serving(Server(Path(folder, "data"), "config.settings", env=env, program=environment / "bin/gloaming"))
    print("The wheel works", *(f"with {name}" for name in engines))


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
