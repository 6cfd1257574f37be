"""The real server as a subprocess on loopback, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
import zlib
from pathlib import Path

from django.core.files import locks

ROOT = Path(__file__).resolve().parent.parent
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
FIRST_MARK = "0-dc937b598926"  # Of a campaign with no events, so every history owns it.


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def made_once(folder, make):
    """A data folder that `make(server)` fills for the first worker to ask. Tests only ever take copies of it."""
    with folder.with_name(f"{folder.name}.lock").open("a") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not folder.exists():
            first = Path(tempfile.mkdtemp(dir=folder.parent))
            make(Server(first))
            first.rename(folder)
    return folder


def migrated_folder(shared):
    """The database and the static files as a real first start leaves them, which is most of the cost of a start."""

    def start(server):
        server.start().stop()
        shutil.rmtree(server.data / "backups", ignore_errors=True)
        (server.data / "secret-key").unlink()  # Each server makes its own.
        (server.data / "address").unlink()

    return made_once(shared / "migrated", start)


class Server:
    """Use `with Server(folder) as server`, or start() and stop(). It is on SQLite unless `env` says otherwise."""

    shared = None  # Under pytest, a folder that all workers of this run know.

    def __init__(self, data, settings="tests.settings", port=None, env=None, args=(), program=None):
        self.program = [str(program)] if program else [sys.executable, str(ROOT / "manage.py")]
        self.data = Path(data)
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.args = list(args)
        self.log_file = self.data.with_name(f"{self.data.name}-{self.port}.log")
        self.process = None
        ours = ("GLOAMING_", "DATABASE_URL", "REDIS_URL", "PYTHONDONTWRITEBYTECODE")  # Or each start compiles it all.
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.env |= {"GLOAMING_DATA": str(self.data), "DJANGO_SETTINGS_MODULE": settings}
        self.env |= {name: str(value) for name, value in (env or {}).items()}

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()

    @property
    def log(self):
        """Everything that the server has printed, over all its starts."""
        return self.log_file.read_text(encoding="utf-8")

    @property
    def host_link(self):
        return (self.data / "host-link").read_text(encoding="utf-8").strip()

    def migrated(self):
        """Under pytest, fills a new data folder with a copy, so that the first command need not migrate."""
        if self.shared and not self.data.exists() and "DATABASE_URL" not in self.env:
            shutil.copytree(migrated_folder(self.shared), self.data)
        return self

    def upgraded(self, release):
        """Fills a new data folder with that release's database, as the first command on it leaves it."""
        file = ROOT / "tests/fixtures" / release / "gloaming.sqlite3"

        def upgrade(server):
            shutil.copy(file, server.data)
            server.manage("gm_link")

        shutil.copytree(
            made_once(self.shared / f"upgraded-{release}-{zlib.crc32(file.read_bytes())}", upgrade), self.data
        )
        return self

    def start(self):
        """Returns when /healthz answers. After kill() or stop(), it starts again on the same port."""
        self.migrated()
        command = [*self.program, "--host", "127.0.0.1", "--port", str(self.port), "--no-browser"]
        self.log_file.parent.mkdir(parents=True, exist_ok=True)
        with self.log_file.open("ab") as log:
            self.process = subprocess.Popen([*command, *self.args], env=self.env, stdout=log, stderr=log)
        deadline = time.monotonic() + 300  # A first start migrates, perhaps on a busy machine.
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                DIRECT.open(f"{self.url}/healthz", timeout=5).close()
                return self
            except OSError:
                time.sleep(0.05)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.log}")

    def run(self, *args):
        """Runs manage.py on this server's data and returns the finished process, whatever its exit status."""
        command = [*self.program, *map(str, args)]
        return subprocess.run(command, env=self.env, capture_output=True, encoding="utf-8", timeout=300)

    def manage(self, *args):
        """The standard output of a management command that must succeed."""
        done = self.run(*args)
        if done.returncode:
            raise RuntimeError(f"manage.py {args} exited with {done.returncode}:\n{done.stderr}")
        return done.stdout

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.terminate()
            try:
                self.process.wait(15)
            except subprocess.TimeoutExpired:
                self.kill()
