"""What Windows and macOS do differently, each on a stand-in."""

import errno
import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import platformdirs
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError

import run
from config import environment
from config.storage import backups, folders
from tests.config.client import send
from tests.engines import wait_until
from tests.servers import ROOT, Server

LOCAL = "AppData/Local/gloaming"
STORE = "AppData/Local/Packages/PythonSoftwareFoundation.Python.{}_qbz5n2kfra8p0/LocalCache/Local/gloaming"


@pytest.fixture
def windows(monkeypatch, tmp_path):
    """The user's folder."""
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(platformdirs, "user_data_dir", lambda *_, **__: str(tmp_path / LOCAL))
    monkeypatch.delenv("GLOAMING_DATA")
    return tmp_path


def played(folder, text="campaigns", when=2000):
    (folder / "backups").mkdir(parents=True)
    (folder / "gloaming.sqlite3").write_text(text)
    os.utime(folder / "gloaming.sqlite3", (when, when))
    return folder


def test_new_data_on_windows_keeps_out_of_appdata(windows):
    (windows / LOCAL).mkdir(parents=True)
    assert environment.data_folder() == windows / ".gloaming"
    assert list((windows / ".gloaming").iterdir()) == []


def test_data_that_is_safe_in_appdata_stays_there(windows):
    played(windows / STORE.format("3.12"))
    assert played(windows / LOCAL) == environment.data_folder()
    assert not (windows / ".gloaming").exists()


@pytest.mark.parametrize("redirected", [True, False], ids=["under the Store's Python", "under another"])
def test_data_in_the_stores_package_is_moved_out_once(windows, capsys, redirected):
    other = played(windows / STORE.format("3.11"), "other", when=3000 if redirected else 1000)
    packaged = played(windows / STORE.format("3.12"))
    if redirected:
        try:
            (windows / LOCAL).symlink_to(packaged)
        except OSError:
            pytest.skip("needs the right to make symbolic links")
    assert environment.data_folder() == environment.data_folder() == windows / ".gloaming"
    assert (windows / ".gloaming/gloaming.sqlite3").read_text() == "campaigns"
    assert (windows / ".gloaming/backups").is_dir() and other.is_dir() and not packaged.exists()
    assert capsys.readouterr().err.count("Moved the data") == 1


def test_data_that_cannot_be_moved_is_used_where_it_is_with_a_warning(windows, capsys):
    packaged = played(windows / STORE.format("3.12"))
    (windows / ".gloaming/in the way").mkdir(parents=True)
    assert environment.data_folder() == packaged
    assert f"Uninstalling Python would delete {packaged}" in capsys.readouterr().err


def test_a_folder_that_denies_access_is_tried_once(windows, monkeypatch):
    """Windows denies it by an access list, which os.access() does not read."""
    (folder := windows / ".gloaming").mkdir()
    tries = []

    def denying(make):
        def attempt(path, *args, **kwargs):
            if Path(path).parent != folder:
                return make(path, *args, **kwargs)
            assert path not in tries and len(tries) < 2, "It would try for ever"
            tries.append(path)
            raise PermissionError(errno.EACCES, "Access is denied")

        return attempt

    monkeypatch.setattr(os, "mkdir", denying(os.mkdir))
    monkeypatch.setattr(os, "open", denying(os.open))
    monkeypatch.setattr("tempfile._os", type("nt", (), vars(os) | {"name": "nt"}))
    with pytest.raises(ImproperlyConfigured, match="Access is denied"):
        environment.data_folder()
    with pytest.raises(CommandError, match="Access is denied"):
        backups.write(folder / "backup.zip")
    assert len(tries) == 2


def test_a_scratch_folder_goes_whatever_happens(tmp_path):
    with suppress(KeyError), folders.scratch(tmp_path, ".trial-") as scratch:
        (scratch / "draft").touch()
        raise KeyError
    assert list(tmp_path.iterdir()) == []


def test_windows_takes_fewer_connections_than_select_can(windows):
    connections, websockets = environment.connection_limits()
    assert 2 * websockets <= connections < 512


def test_a_crowd_is_turned_away_before_select_dies(tmp_path):
    def answers():
        with suppress(OSError):
            return send(server.port, "/healthz").status == 200

    with Server(tmp_path / "data", "tests.config.select_settings") as server:
        with ExitStack() as stack:
            crowd = [stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 60)) for _ in range(70)]
            assert crowd[-1].recv(1) == b""
            crowd[0].sendall(b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
            assert crowd[0].recv(12) == b"HTTP/1.1 200"
        wait_until(answers)
    assert "too many" not in server.log and "Traceback" not in server.log


def test_sqlite_flushes_the_drives_cache_as_macos_needs(server):
    code = "from django.db import connection as c; print(c.cursor().execute('PRAGMA fullfsync').fetchone())"
    assert server.migrated().manage("shell", "-v", "0", "-c", code) == "(1,)\n"


ON_WINDOWS = """
import io, runpy, shutil, subprocess, sys
status, script, *arguments = sys.argv[1:]
class Console(io.StringIO):
    def isatty(self): return True
def pretend(command, **_): return subprocess.CompletedProcess(command, int(status) if "gloaming" in command else 0)
sys.platform, sys.stdin, sys.argv, subprocess.run = "win32", Console("\\n"), [script, *arguments], pretend
runpy.run_path(script, run_name="__main__")
"""


@pytest.mark.parametrize(
    ("extracted", "status", "arguments", "waits"),
    [(True, 1, [], True), (False, 1, [], True), (True, 0, [], False), (True, 130, [], False), (True, 1, ["x"], False)],
)
def test_a_double_click_keeps_an_error_on_screen(tmp_path, extracted, status, arguments, waits):
    script = shutil.copy(ROOT / "run.py", tmp_path)
    if extracted:
        shutil.copytree(ROOT / "gloaming", tmp_path / "gloaming")
        (tmp_path / ".venv").mkdir()
        (tmp_path / "requirements.txt").touch()
    command = [sys.executable, "-E", "-c", ON_WINDOWS, str(status), script, *arguments]
    env = os.environ | {"DATABASE_URL": "", "REDIS_URL": ""}
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (status, "Press Enter to close." if waits else "")
    assert ("extract all" in done.stderr) != extracted and "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("said", "advice"),
    [
        ("error: Microsoft Visual C++ 14.0 is required.\nERROR: Failed building wheel for cffi", "no ready-made build"),
        ("(from versions: 12.0.0)\nERROR: No matching distribution found for pillow==13.0.0", "no ready-made build"),
        ("(from versions: none)\nERROR: No matching distribution found for django", "Check the connection"),
        ("OSError: [Errno 28] No space left on device", "Free some disk space"),
        ("OSError: [WinError 206] The filename or extension is too long", "Put that right"),
    ],
)
def test_a_failed_install_blames_the_connection_only_when_it_is_at_fault(said, advice):
    assert advice in run.advice(said)
