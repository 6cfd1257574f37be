import os
import shutil
from collections import Counter
from inspect import signature
from pathlib import Path

import pytest
from django.db import connection
from django.test import TransactionTestCase
from django.utils import translation
from hypothesis import HealthCheck, settings

from config.storage.folders import DATABASE
from sheets.people import limits
from sheets.systems import SYSTEMS
from tests import dice
from tests.cast import Cast
from tests.servers import Server, migrated_folder
from tests.stack import with_room

os.environ["LANGUAGE"] = "en"  # What the tests start speaks the host's language.
# The same examples in every run, however slow the machine.
settings.register_profile(
    "same", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("same")


@pytest.hookimpl(tryfirst=True)  # Before `-m` chooses.
def pytest_collection_modifyitems(items):
    """pytest-django keeps every other test from the database, so no other can tell PostgreSQL from SQLite."""
    for item in items:
        # With `request`, a test can ask for any fixture as it runs.
        asks = "django_db_setup" in item.fixturenames or "request" in signature(item.function).parameters
        if asks or item.get_closest_marker("django_db") or issubclass(item.cls or object, TransactionTestCase):
            item.add_marker("database")


def pytest_runtest_protocol(item, nextitem):
    """Pytest's own, with room on the stack. That saves about a seventh of a test's time."""
    return with_room(item.config.pluginmanager.get_plugin("runner").pytest_runtest_protocol, item, nextitem)


def pytest_terminal_summary(terminalreporter):
    """A line for each reason to skip, where pytest would give one for each test."""
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", []))
    for reason, count in reasons.most_common():
        terminalreporter.line(f"Left out {count}: {reason.removeprefix('Skipped: ')}", yellow=True)


@pytest.fixture(scope="session", autouse=True)
def _shared_folder(request, tmp_path_factory):
    """A run inside this one inherits it, and .ci/run names one for all its runs."""
    own = tmp_path_factory.getbasetemp()
    of_this_run = own.parent if hasattr(request.config, "workerinput") else own
    Server.shared = Path(os.environ.setdefault("TESTS_SHARED_FOLDER", str(of_this_run)))


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_keepdb, django_db_modify_db_settings, _shared_folder):
    """On SQLite, each worker takes a copy of the servers' database, as migrating its own costs ten seconds."""
    if connection.vendor != "sqlite":
        return django_db_keepdb
    shutil.copy(migrated_folder(Server.shared) / DATABASE, connection.settings_dict["TEST"]["NAME"])
    return True


@pytest.fixture(autouse=True)
def _known_use_of_the_database(request):
    yield
    if "django_db_setup" in request.fixturenames:
        assert request.node.get_closest_marker("database"), "Take `db` as an argument, or PostgreSQL never sees this"


@pytest.fixture(autouse=True)
def _english():
    """A request leaves its language active, and the next test must not inherit it."""
    translation.deactivate()


@pytest.fixture(autouse=True)
def _fresh_limit(monkeypatch):
    """SQLite gives a rolled-back seat's id to the next test's, which must not inherit its count of commands."""
    monkeypatch.setattr(limits.COMMANDS, "_full_at", {})


@pytest.fixture(autouse=True)
def _same_luck(request):
    dice.seed(request.node.nodeid)


@pytest.fixture
def godbound(db):
    return Cast("godbound")


@pytest.fixture
def polymorph(db):
    return Cast("polymorph")


@pytest.fixture(params=list(SYSTEMS))
def cast(request, db):
    """Runs the test once in each system."""
    return Cast(request.param)


@pytest.fixture
def faces():
    """`faces(20, 3)` makes the next two dice show 20 and 3."""
    return dice.script
