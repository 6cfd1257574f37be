import pytest

from sheets.people import campaigns


@pytest.fixture
def host(db):
    """The GM of an empty Godbound campaign with short rules."""
    return campaigns.found("Salt", "godbound", "GM")
