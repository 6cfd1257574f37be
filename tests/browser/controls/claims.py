"""What the steps say that they work. conftest.py holds each step to its word, and test_whole.py adds them up."""

import pkgutil
from functools import cache
from importlib import import_module
from inspect import isfunction
from pathlib import Path

import pytest


def works(*names):
    """Marks a step. Each text lists routes, such as `ask`, and choices, such as `ask:halves`."""
    return lambda step: pytest.mark.sweep(pytest.mark.works(*" ".join(names).split())(step))


@cache
def claimed():
    modules = [each.name for each in pkgutil.iter_modules([Path(__file__).parent]) if each.name.startswith("test_")]
    things = [thing for name in modules for thing in vars(import_module(f"{__package__}.{name}")).values()]
    marks = [mark for thing in things if isfunction(thing) for mark in vars(thing).get("pytestmark", ())]
    return {name for mark in marks if mark.name == "works" for name in mark.args}
