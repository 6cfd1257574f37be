"""A throw-away PostgreSQL and Redis on loopback."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from benchmarks.figures import Missing
from tests.engines import Postgres, Redis
from tests.programs import find


class DurablePostgres(Postgres):
    """The tests' own does not wait for the disk, which would flatter it beside SQLite."""

    def launch(self) -> Any:
        return self.run("postgres", f"-D data -h 127.0.0.1 -p {self.port} -c unix_socket_directories=")


@contextmanager
def engines() -> Iterator[dict[str, str]]:
    """The environment that points a server at them."""
    if not (find(*Postgres.programs) and find(*Redis.programs)):
        raise Missing("PostgreSQL or Redis is not installed (on Debian: apt install postgresql redis-server)")
    with DurablePostgres() as postgres, Redis() as redis:
        yield {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
