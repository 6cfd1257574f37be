"""A change to a long text keeps only the passage that differs, and its place, so history grows with what changed."""

from os.path import commonprefix
from typing import Any

from sheets import asides
from sheets.models import Change

LONG = 500  # Characters. Shorter texts are kept whole.
AROUND = 30  # Unchanged characters on each side, so that history can be read.


def shared_ends(old: Any, new: Any) -> tuple[int, int]:
    """How much two texts, or lists of words, share at the start, and how much more at the end."""
    start = len(commonprefix([old, new]))  # noqa: RUF071  These are not paths.
    return start, len(commonprefix([old[start:][::-1], new[start:][::-1]]))  # noqa: RUF071


def shorten(change: Change) -> None:
    old, new = change.old, change.new
    if isinstance(old, str) and isinstance(new, str) and min(len(old), len(new)) > LONG:
        if change.character and asides.MARK in old + new:
            return  # A passage would not tell a sheet's next player whether it lies in an aside.
        start, end = (max(0, shared - AROUND) for shared in shared_ends(old, new))
        if start or end:
            change.at, change.old, change.new = start, old[start : len(old) - end], new[start : len(new) - end]


def before(change: Change, after: str) -> str:
    """The whole text as the change found it."""
    if change.at is None:
        return str(change.old)
    return after[: change.at] + str(change.old) + after[change.at + len(change.new) :]


def lengthen(change: Change, now: str) -> None:
    """Gives a change its whole texts again, in memory, by going back from the text of now."""
    if change.at is not None:
        later = Change.objects.filter(model=change.model, row=change.row, field=change.field, pk__gt=change.pk)
        for each in later.order_by("-pk").iterator():
            now = before(each, now)
        change.at, change.old, change.new = None, before(change, now), now
