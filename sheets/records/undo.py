"""Who may take an event back."""

from collections.abc import Iterable

from sheets.models import Change, Event
from sheets.records.rows import kinds
from sheets.records.viewer import Viewer


def may_undo(viewer: Viewer, event: Event, changes: Iterable[Change]) -> bool:
    """A player may undo what they could have done by hand, and what they did to their own rolls."""
    if viewer.is_gm:
        return True
    changes = [each for each in changes if each.intent != ["need"]]
    for change in changes:
        own_roll = change.model in ("roll", "ask", "target") and event.seat_id == viewer.seat_id
        if change.character is None and not own_roll:
            return False
        if change.character and (not viewer.owns(change.character) or change.field in kinds()[change.model].gm_only):
            return False
    return bool(changes)
