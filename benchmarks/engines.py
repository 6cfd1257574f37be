"""A throw-away PostgreSQL and Redis on loopback, with the durability that they have by default."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks.client import HOST
from benchmarks.figures import Missing
from tests.servers import free_port


def _programs() -> tuple[Path, str]:
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb, redis = shutil.which("initdb") or (debian and debian[-1]), shutil.which("redis-server")
    if not initdb or not redis:
        missing = [name for name, found in {"PostgreSQL": initdb, "Redis": redis}.items() if not found]
        raise Missing(f"{' and '.join(missing)} not installed (on Debian: apt install postgresql redis-server)")
    return Path(initdb).resolve().parent, redis


def _await_port(port: int) -> None:
    for _attempt in range(300):
        try:
            return socket.create_connection((HOST, port)).close()
        except OSError:
            time.sleep(0.1)
    raise RuntimeError("Redis did not start.")


@contextmanager
def engines() -> Iterator[dict[str, str]]:
    """The environment that points a server at them."""
    postgres, redis = _programs()
    user = "postgres" if os.name == "posix" and os.getuid() == 0 else None  # It will not run as root.

    def run(program: str, *arguments: str) -> None:
        command = [str(postgres / program), "-D", data, *arguments]
        done = subprocess.run(command, user=user, cwd=folder, capture_output=True, text=True, timeout=120)
        if done.returncode:
            raise RuntimeError(f"{program} failed: {done.stderr}")

    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="gloaming-engines-"))
        data, port = f"{folder}/postgres", free_port()
        if user:
            shutil.chown(folder, user)
        run("initdb", "-U", "gloaming", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        run("pg_ctl", "-l", f"{folder}/log", "-w", "-o", f"-h {HOST} -p {port} -k {folder}", "start")
        stack.callback(run, "pg_ctl", "-m", "immediate", "stop")
        redis_port = free_port()
        command = [redis, "--bind", HOST, "--port", str(redis_port), "--save", "", "--dir", folder]
        stack.callback(stack.enter_context(subprocess.Popen(command, stdout=subprocess.DEVNULL)).terminate)
        _await_port(redis_port)
        yield {
            "DATABASE_URL": f"postgres://gloaming@{HOST}:{port}/postgres",
            "REDIS_URL": f"redis://{HOST}:{redis_port}",
        }
