"""Limits that several rows share. A command checks its own, and these hold when something comes back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from sheets.inputs import Refusal
from sheets.models import Row
from sheets.models.intents import Excess


def measure(rows: Iterable[Row]) -> dict[str, Excess]:
    """Give each limit around these rows that is exceeded now, by its message."""
    ids = defaultdict(list)
    for row in rows:
        ids[type(row)].append(row.pk)
    return {each.message: each for model, pks in ids.items() for each in model.excesses(pks) if each.amount > 0}


def grown(before: dict[str, Excess], after: dict[str, Excess]) -> list[Excess]:
    """Give those that are worse. A GM may lower a maximum at any time, so some are over it already."""
    return [each for key, each in after.items() if key not in before or each.amount > before[key].amount]


@contextmanager
def kept(row: Row) -> Iterator[None]:
    """Refuse what is written inside, if it takes this row over a limit."""
    before = measure([row])
    yield
    for excess in grown(before, measure([row])):
        raise Refusal(excess.message)
