"""Withdraws from an imported log what was taken back in it. Before version 3, a file's log still tells of that."""

from collections import defaultdict
from typing import Any

from django.db.models import QuerySet

from sheets.models import Change, Record
from sheets.models.traces import as_of
from sheets.records.long_jobs import taking_turns
from table.models import Handout
from table.transfer.campaigns.reading import Rows


def retract(rows: Rows) -> None:
    """Have the saved rows retract what they would have when they were hidden or deleted, or a change was undone."""
    for model, by_id in rows.by_id.items():
        if by_id and issubclass(model, Record | Handout):
            by_pk = {row.pk: row for row in by_id.values()}
            changes = Change.objects.filter(event__campaign=rows.campaign, model=model.kind_name())
            _retract_gone(model, by_pk, changes)
            undone = changes.filter(event__undone=True).exclude(field__in=_flags(model))
            for pk, field in set(undone.values_list("row", "field")):
                with taking_turns():
                    by_pk[pk].retract([field])


def _flags(model: Any) -> dict[str, bool]:
    """Give the fields that take a row back, each with the value that does."""
    return {"deleted": True} | ({model.shown_when: False} if getattr(model, "shown_when", "") else {})


def _retract_gone(model: Any, by_pk: dict[int, Any], changes: QuerySet[Change]) -> None:
    flags, by_event = _flags(model), defaultdict(list)
    moves = changes.filter(field__in=flags).order_by("pk").values_list("row", "field", "new", "event")
    last = {pk: event_id for pk, field, new, event_id in moves if new == flags[field]}
    for pk, event_id in last.items():
        if any(getattr(by_pk[pk], field) == value for field, value in flags.items()):
            by_event[event_id].append(by_pk[pk])
    for event_id, gone in by_event.items():
        with taking_turns(), as_of(event_id):
            model.retract_all(gone, flags)
