from collections import Counter

import pytest

from sheets.people import limits
from sheets.systems import SYSTEMS
from tests import dice
from tests.cast import Cast


def pytest_terminal_summary(terminalreporter):
    """A line for each reason to skip, where pytest would give one for each test."""
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", []))
    for reason, count in reasons.most_common():
        terminalreporter.line(f"Left out {count}: {reason.removeprefix('Skipped: ')}", yellow=True)


@pytest.fixture(autouse=True)
def _fresh_limit(monkeypatch):
    """SQLite gives a rolled-back seat's id to the next test's, which must not inherit its count of commands."""
    monkeypatch.setattr(limits.COMMANDS, "_full_at", {})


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
    yield dice.script
    dice.script()
