"""Who may take an event back."""

from collections.abc import Iterable, Mapping

from django.db.models import Q

from sheets.models import Change, Event, Record
from sheets.models.intents import SEE
from sheets.records.rows import kinds
from sheets.records.viewer import Viewer

Written = Mapping[tuple[str, int], Record]  # By kind and id.


def written_by_players(changes: Iterable[Change]) -> Written:
    """Load the records that players wrote or may write in, among those that were changed."""
    found: dict[tuple[str, int], Record] = {}
    changed = {(each.model, each.row) for each in changes}
    for kind in {kind for kind, _pk in changed}:
        if issubclass(model := kinds()[kind], Record) and model.written_by:
            theirs = ~Q(**{model.written_by: None}) | model.open_to_the_party()
            rows = model.everything.filter(theirs).defer(*model.sent_alone)
            found |= {(kind, pk): row for pk, row in rows.in_bulk([pk for of, pk in changed if of == kind]).items()}
    return found


def may_undo(viewer: Viewer, event: Event, changes: Iterable[Change], written: Written) -> bool:
    """A player may undo what they could have done by hand, what they did to their own rolls, and what they handed over.

    A GM may undo anything, but for what is in a record that a player now keeps to themselves.
    Nobody may bring back into a text that the party edits what it held before the party could.
    """
    changes = [each for each in changes if each.intent not in (["need"], [SEE])]
    allowed = (_may_change(viewer, event, each, written.get((each.model, each.row))) for each in changes)
    return all(allowed) and (viewer.is_gm or bool(changes))


def _may_change(viewer: Viewer, event: Event, change: Change, record: Record | None) -> bool:
    if record and record.is_the_partys and change.field == "text" and not event.is_public:
        return False
    if record and record.party_may_edit(change.field):
        return True
    if record and record.writer_id:
        return (record.is_shown or viewer.wrote(record)) and viewer.edits(record, change.field)
    if viewer.is_gm or (event.kind == "hand" and event.seat_id == viewer.seat_id):
        return True
    if change.character is None:
        return change.model in ("roll", "ask", "target") and event.seat_id == viewer.seat_id
    return viewer.owns(change.character) and change.field not in kinds()[change.model].gm_only
