"""Taking one event back, unless something has come to depend on it."""

from collections import defaultdict
from typing import Any

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from sheets.inputs import Refusal
from sheets.models import PAGE, Change, Event, Row
from sheets.records import passages
from sheets.records.journal import Pen
from sheets.records.rows import ensure_room, in_campaign, kinds
from sheets.records.viewer import Viewer


def may_undo(viewer: Viewer, event: Event, changes: list[Change]) -> bool:
    """A player may undo what they could have done by hand, and what they did to their own rolls."""
    if viewer.is_gm:
        return True
    for change in changes:
        own_roll = change.model in ("roll", "ask", "target") and event.seat_id == viewer.seat_id
        if change.character is None and not own_roll:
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
    # One event deletes from one list at most, but for rows that only commands make, which have no limit.
    back = [rows[each.model][each.row] for each in changes if each.field == "deleted" and each.new]
    if back := [row for row in back if row.deleted and row.editable]:
        ensure_room(back[0].siblings(), len(back))
    shown = {move["what"] for move in event.data.get("moves", ())}
    changed = [(rows[change.model][change.row], change) for change in changes]
    for row, change in changed:
        passages.lengthen(change, getattr(row, change.field))
    _ensure_latest(event, changed)
    # Steps go last, as they stop at maximums that the other changes may move.
    for row, change in sorted(changed, key=lambda pair: (pair[1].step, -pair[1].pk)):
        _revert(pen, row, change, show=row.move(change.field)[1] in shown)
    _announce(pen, event)
    for model, pks in ids.items():
        if objection := kinds()[model].objection([rows[model][pk] for pk in pks]):
            raise Refusal(objection)


def _announce(pen: Pen, event: Event) -> None:
    """Undos of undos all name the first event, which counts again after every second one."""
    events = pen.campaign.events
    first = events.filter(seq=event.data.get("of", 0)).first() if event.kind == "undo" else None
    redo, first = first is not None and first.undone, first or event
    spent = list(events.filter(seq__gt=first.seq, kind="undo", undone=False, data__of=first.seq))
    events.filter(pk__in=[each.pk for each in spent]).update(undone=True)
    events.filter(pk=first.pk).update(undone=not redo)
    pen.touch(*(each.topic for each in (first, *spent) if each.logged))
    pen.touch(*(topic for topic in first.topics if not topic.startswith(PAGE)))  # Whatever followed from it.
    scope = {"logged": first.logged, "audience": first.audience, "reader_id": first.reader_id}
    pen.event("undo", first.character, **scope, whose=event.author, of=first.seq, redo=redo or None)


def _ensure_latest(event: Event, changed: list[tuple[Row, Change]]) -> None:
    ordered = {(change.model, change.row): row for row, change in changed if change.field in row.in_order}
    later = Change.objects.filter(
        model__in={model for model, _pk in ordered}, row__in={pk for _model, pk in ordered}, event__gt=event.pk
    )
    as_left: dict[tuple[Row, str], Any] = {}
    for each in later.select_related("event"):
        if (row := ordered.get((each.model, each.row))) and each.field in row.in_order:
            moved = as_left.setdefault((row, each.field), each.old) != getattr(row, each.field)
            if moved or _still_counts(each.event):
                raise _changed_since(row, each.field)
    # An event with steps goes back whole, or a step would be taken for something that is no longer so.
    whole = any(change.step for _row, change in changed)
    for row, change in changed:
        now = getattr(row, change.field)
        if not change.step and now != change.new and (whole or now != change.old):
            raise _changed_since(row, change.field)


def _still_counts(event: Event) -> bool:
    return not event.undone and event.kind != "undo"


def _changed_since(row: Any, field: str) -> Refusal:
    name = row._meta.verbose_name if field == "deleted" else row._meta.get_field(field).verbose_name
    return Refusal(_("That was changed again later (%(what)s). Undo the later change first.") % {"what": name})


def _revert(pen: Pen, row: Row, change: Change, show: bool) -> None:
    if change.step and getattr(row, change.field) != change.new:
        pen.step(row, change.field, change.old - change.new, show=show)
    else:
        pen.change(row, change.field, change.old, step=change.step, show=show)
