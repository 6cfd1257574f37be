"""Taking one event back."""

from collections import defaultdict

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from sheets.inputs import Refusal
from sheets.journal import Pen
from sheets.models import Change, Event, Row
from sheets.rows import ensure_room, in_campaign, kinds
from sheets.viewer import Viewer


def may_undo(viewer: Viewer, event: Event, changes: list[Change]) -> bool:
    """A player may undo what they could have done by hand, and what they did to their own rolls."""
    if viewer.is_gm:
        return True
    for change in changes:
        if change.character is None and (change.model not in ("roll", "ask") or event.seat_id != viewer.seat_id):
            return False
        if change.character and (not viewer.owns(change.character) or change.field in kinds()[change.model].gm_only):
            return False
    return bool(changes)


def take_back(pen: Pen, event: Event) -> None:
    """Take one event back, leaving later ones as they are."""
    changes = list(event.changes.select_related("character"))
    if not may_undo(Viewer(pen.campaign, pen.seat), event, changes):
        raise PermissionDenied
    if event.undone or not changes:
        raise Refusal(_("This has already been undone."))
    ids = defaultdict(set)
    for change in changes:
        ids[change.model].add(change.row)
    rows = {model: in_campaign(kinds()[model], pen.campaign).in_bulk(pks) for model, pks in ids.items()}
    rows["campaign"] = {pen.campaign.pk: pen.campaign}
    # One event deletes from one list at most, but for released Essence, which has no list's limit.
    back = [rows[each.model][each.row] for each in changes if each.field == "deleted" and each.new]
    if back := [row for row in back if row.deleted and row.editable]:
        ensure_room(back[0].siblings(), len(back))
    shown = {move["what"] for move in event.data.get("moves", ())}
    # Steps go last, as they stop at maximums that the other changes may move.
    for change in sorted(changes, key=lambda change: (change.step, -change.pk)):
        _revert(pen, rows[change.model][change.row], change, show=change.field in shown)
    Event.objects.filter(pk=event.pk).update(undone=True)
    if event.logged:
        pen.touch(event.topic)
    scope = {"logged": event.logged, "audience": event.audience, "reader_id": event.reader_id}
    pen.event("undo", event.character, **scope, whose=event.author)


def _overtaken(change: Change) -> bool:
    later = Change.objects.filter(model=change.model, row=change.row, field=change.field, pk__gt=change.pk)
    return later.filter(event__undone=False).exclude(event__kind="undo").exists()


def _revert(pen: Pen, row: Row, change: Change, show: bool) -> None:
    now, overtaken = getattr(row, change.field), change.field in row.in_order and _overtaken(change)
    if now == change.new and not overtaken:
        pen.change(row, change.field, change.old, step=change.step, show=show)
    elif change.step:
        pen.step(row, change.field, change.old - change.new, show=show)
    elif overtaken or now != change.old:
        raise Refusal(_("That was changed again later. Undo the later change first."))
