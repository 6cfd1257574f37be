import pytest

from tests.browser.controls.claims import claimed
from tests.browser.controls.hands import Hand


@pytest.fixture
def hand(device):
    """`hand(person, route, *args)` is a `device` that notes what is worked on it. With no route, it is at `path`."""

    def new(person=None, route=None, *args, path=None, **options):
        path = person.url(route, *args) if route else path
        screen = device(person, path, kind=Hand, reduced_motion="reduce", **options)
        screen.person = person
        new.screens.append(screen)
        return screen

    new.screens = []
    return new


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """A step fails unless it worked all that it claims, and unless some step claims each choice that it met."""
    yield
    screens = item.funcargs["hand"].screens if "hand" in item.funcargs else []
    for screen in screens:
        screen.controls()
    claims = {name for mark in item.iter_markers("works") for name in mark.args}
    idle = claims.difference(*(screen.worked for screen in screens))
    assert not idle, f"No control of this step reached: {sorted(idle)}"
    unclaimed = set().union(*(screen.met for screen in screens)) - claimed()
    assert not unclaimed, f"No step shows what these choices do: {sorted(unclaimed)}"
