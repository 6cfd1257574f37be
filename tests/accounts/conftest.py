import pytest

from sheets.people import limits


@pytest.fixture(autouse=True)
def fresh_limits(monkeypatch):
    """Every test comes from one address, and must not spend the turns of another."""
    for name, limit in vars(limits).items():
        if isinstance(limit, limits.Limit):
            monkeypatch.setattr(limits, name, limits.Limit(limit.burst, limit.per_minute, limit.cause))
