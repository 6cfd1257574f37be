"""A PostgreSQL and a Redis of the tests' own, on loopback. Each is a context manager with a `url`."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from tests.programs import need
from tests.servers import free_port

ON_DEBIAN = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin/initdb")), reverse=True)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "It never happened"
        time.sleep(0.05)


class Engine:
    stop_signal = signal.SIGTERM

    def __enter__(self):
        self.program = need(*self.programs)
        self.folder, self.port = tempfile.mkdtemp(prefix="gloaming-engine-"), free_port()
        self.prepare()
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def start(self):
        self.process = self.launch()
        wait_until(lambda: self.process.poll() is not None or self.is_ready())
        assert self.process.poll() is None, f"{self.process.args} did not start"

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(60)


class Redis(Engine):
    programs = ["redis-server"]
    stop_signal = signal.SIGKILL if os.name == "posix" else signal.SIGTERM

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def launch(self):
        command = [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        return subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)

    def is_ready(self):
        with socket.socket() as attempt:
            return attempt.connect_ex(("127.0.0.1", self.port)) == 0


class Postgres(Engine):
    programs = [*ON_DEBIAN, "initdb"]
    stop_signal = signal.SIGINT  # Without waiting for clients to leave.

    @property
    def url(self):
        return f"postgres://gloaming@127.0.0.1:{self.port}/postgres"

    def run(self, program, arguments):
        command = [Path(self.program).with_name(program), *arguments.split()]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.Popen(command, cwd=self.folder, user=self.user, **quiet)

    def prepare(self):
        self.user = "postgres" if os.name == "posix" and os.getuid() == 0 else None  # It will not run as root.
        if self.user:
            shutil.chown(self.folder, self.user)
        assert self.run("initdb", "-D data -U gloaming -A trust -E UTF8 --no-locale --no-sync").wait() == 0

    def launch(self):
        return self.run("postgres", f"-D data -h 127.0.0.1 -p {self.port} -F -c unix_socket_directories=")

    def is_ready(self):
        return self.run("pg_isready", f"-h 127.0.0.1 -p {self.port} -U gloaming -d postgres").wait() == 0
