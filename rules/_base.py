"""What every game shares: the error, and checks on arguments."""

from collections.abc import Callable
from enum import StrEnum
from typing import TypeVar

Roller = Callable[[int], int]
"""Takes a die's number of sides and gives a face."""

E = TypeVar("E", bound=StrEnum)


class RuleError(ValueError):
    """A value that the rules do not allow. `template` and `params` let a caller translate it."""

    def __init__(self, template: str, **params: object) -> None:
        super().__init__(template % params if params else template)
        self.template = template
        self.params = params


def gettext_noop(message: str) -> str:
    """Mark a message that players read, so that it is collected for translation."""
    return message


def whole(name: str, value: int, low: int | None = None, high: int | None = None) -> int:
    if not isinstance(value, int) or isinstance(value, bool):
        raise RuleError("%(name)s must be a whole number, not %(value)r", name=name, value=value)
    if low is not None and value < low:
        raise RuleError("%(name)s must be at least %(low)s, not %(value)s", name=name, low=low, value=value)
    if high is not None and value > high:
        raise RuleError("%(name)s must be at most %(high)s, not %(value)s", name=name, high=high, value=value)
    return value


def member(kind: type[E], value: str) -> E:
    try:
        return kind(value)
    except ValueError:
        raise RuleError("%(value)r is not one of %(names)s", value=value, names=", ".join(kind)) from None
