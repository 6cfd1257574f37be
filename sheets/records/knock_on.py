"""What follows from an edit, worked out so that a value which was only passed through leaves no trace."""

from collections.abc import Collection
from copy import copy
from itertools import groupby
from typing import Any

from sheets.models import Change, Row
from sheets.models.base import Number
from sheets.records.journal import Pen

_LOOK_BACK = 60  # Changes of one row.


def follow(pen: Pen, row: Row, before: Row) -> None:
    for other, values in row.knock_on(before):
        moved = [name for name, value in values.items() if value != getattr(other, name)]
        if other is row and moved:
            values = _from_the_start(row, before, moved)
        for name, follows in values.items():
            number = other._meta.get_field(name)
            if isinstance(number, Number):
                follows = min(max(follows, number.low), number.high)
            pen.change(other, name, follows, step=isinstance(number, Number))


def _from_the_start(row: Row, before: Row, counters: list[str]) -> dict[str, Any]:
    """A counter stops at its floor, so lowering its maximum and raising it again would refill it.

    So the counters move from where they stood when something other than a maximum last moved them.
    """
    start, now = _rewound(before, counters), copy(row)
    values = {name: getattr(start, name) for name in counters}
    vars(now).update(values)
    follows = next((each for other, each in now.knock_on(start) if other is now), {})
    return {name: follows.get(name, value) for name, value in values.items()}


def _rewound(row: Row, counters: Collection[str]) -> Row:
    start = copy(row)
    latest = Change.objects.filter(model=row.kind_name(), row=row.pk).select_related("event").order_by("-id")
    for event, group in groupby(latest[:_LOOK_BACK], lambda change: change.event):
        changes = list(group)
        direct = changes[-1:] if event.kind in ("edit", "step") else changes  # The rest followed from the first.
        if any(each.field in counters for each in direct) or any(getattr(start, c.field) != c.new for c in changes):
            break
        vars(start).update({change.field: change.old for change in changes})
    return start
