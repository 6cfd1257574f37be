"""What a change can mean, so that an undo can do it again on a row that stands otherwise."""

from typing import Any, NamedTuple

Values = dict[str, Any]

SET = "set"  # To its new value, whatever it found. In a long text, only the lines that differ.
FOLLOW = "follow"  # It followed from the change before it, and is worked out again.
PATCH = "patch"  # In a dict, only the keys that differ.
SPILL = "spill"  # It keeps what the step before it had left over.
SEE = "see"  # It changes nothing. The last number of the next intent is a verdict on the rows that were seen.


class Excess(NamedTuple):
    """By how much some rows are over a limit that they share."""

    amount: int
    message: str
    takers: list[Any] | None = None  # The rows that use it up. With none, no other undo can make room.


class Intents:
    """Each `to_NAME` gives the new values of a row, or None if it cannot be done. It reads no other row.

    The journal stores NAME and the numbers, so neither may change.
    """

    def bounds(self, field: str) -> tuple[int, int]:
        raise NotImplementedError

    def to_step(self, field: str, by: int) -> Values | None:
        """Stop at a bound. A number that is already beyond one is not pulled back."""
        (low, high), now = self.bounds(field), getattr(self, field)
        return {field: min(max(now + by, min(low, now)), max(high, now))}

    def beyond(self, field: str, by: int) -> int:
        """Give how much of this step would be left over at a bound."""
        return int(abs(getattr(self, field) + by - (self.to_step(field, by) or {})[field]))

    def to_fill(self, field: str) -> Values | None:
        return {field: max(getattr(self, field), self.bounds(field)[1])}

    def to_spend(self, field: str, amount: int) -> Values | None:
        return {field: left} if (left := getattr(self, field) - amount) >= 0 else None

    def to_need(self, field: str) -> Values | None:
        """Change nothing, but only while this is not 0."""
        return {} if getattr(self, field) else None

    def to_see(self, field: str) -> Values | None:
        return {}

    def judge(self, seen: list[Any]) -> int:
        """Give the verdict on the rows that were seen after this one."""
        return 0
