import pytest

from sheets.people import campaigns
from tests.transfer.fuzzing import TRIED


@pytest.fixture
def host(db):
    """The GM of an empty Godbound campaign with short rules."""
    return campaigns.found("Salt", "godbound", "GM")


@pytest.fixture(scope="module", autouse=True)
def _tally():
    """What the fuzzers tried, shown by `pytest -s`."""
    yield
    if TRIED:
        print("", *(f"{what}: {count}" for what, count in sorted(TRIED.items())), sep="\n")
        TRIED.clear()
