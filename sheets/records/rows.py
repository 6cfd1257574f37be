"""Commands that any row shares: edit a field, step a number, add and delete."""

from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from datetime import timedelta
from functools import cache
from typing import Any

from django.apps import apps
from django.db.models import QuerySet, TextField, prefetch_related_objects
from django.utils import timezone
from django.utils.translation import gettext as _

from sheets.inputs import Refusal, read
from sheets.models import Audience, Campaign, Change, Event, ListRow, Record, Row
from sheets.records import knock_on, limits, text_changes
from sheets.records.journal import Pen

_TYPING_PAUSE = timedelta(minutes=2)


@cache
def kinds() -> dict[str, type[Row]]:
    return {model.kind_name(): model for model in apps.get_models() if issubclass(model, Row)}


def records(system: str) -> list[type[Record]]:
    return [model for model in kinds().values() if issubclass(model, Record) and model.only_in in ("", system)]


def in_campaign(model: type[Row], campaign: Campaign) -> QuerySet[Any]:
    """Deleted rows too."""
    rows = model._base_manager.filter(**{model.campaign_path: campaign.pk})
    return rows.select_related(*model.loaded_with) if model.loaded_with else rows


def load_readers(rows: Iterable[Row]) -> None:
    """Fetch the seats that these rows are shown to, which their topics would ask for one by one."""
    by_kind = defaultdict(list)
    for row in rows:
        if isinstance(row, Record) and row.shown_through:
            by_kind[type(row)].append(row)
    for model, alike in by_kind.items():
        prefetch_related_objects(alike, model.shown_through)


def _announce(
    pen: Pen, kind: str, row: Row, field: str = "", *, logged: bool = False, secret: bool = False, **data: Any
) -> Event:
    audience, reader = row.told_to(field)
    audience = Audience.SECRET if secret and audience == Audience.PUBLIC else audience
    return pen.event(kind, row.sheet_of, logged=logged, audience=audience, reader_id=reader, **data)


def edit(pen: Pen, row: Row, field: str, value: Any) -> None:
    before = copy(row)
    if getattr(row, field) == value:
        return
    if isinstance(row._meta.get_field(field), TextField):
        _join_earlier_typing(pen, row, field, value)
    pen.change(row, field, value, show=field in (*row.logged, *row.logged_by_hand))
    row.vet(before)
    knock_on.follow(pen, row, before)
    _announce(pen, "edit", row, field)


def _join_earlier_typing(pen: Pen, row: Row, field: str, value: str) -> None:
    """A paragraph saves many times as it is typed; history keeps it as one change, unless text was cut."""
    changes = Change.objects.filter(model=row.kind_name(), row=row.pk, field=field).select_related("event")
    last = changes.order_by("-id").first()
    if not last or last.event.kind != "edit" or last.event.undone or last.event.seat_id != pen.seat.pk:
        return
    if isinstance(row, Record) and last.event.audience != row.told_to(field)[0]:
        return  # Other people would read what that one replaced.
    text_changes.lengthen(last, getattr(row, field))
    grew = len(last.old) - 20 <= len(last.new) <= len(value) + 20 and _mostly_kept(last.new, value)
    if grew and timezone.now() - last.event.created < _TYPING_PAUSE and last.old != value:
        setattr(row, field, last.old)
        last.delete()


def _mostly_kept(old: str, new: str) -> bool:
    return sum(text_changes.shared_ends(old, new)) >= len(old) - 20


def step(pen: Pen, row: Row, field: str, by: int, reason: str = "", *, secret: bool = False) -> None:
    """Move a number. It is there for all to see, so its entry is `secret` only for the sake of a reason."""
    before = copy(row)
    pen.step(row, field, by, show=field in row.logged_by_hand)
    if pen.has_changes:
        row.vet(before)
        knock_on.follow(pen, row, before)
        _announce(pen, "step", row, field, secret=secret and bool(reason), reason=reason)


def ensure_room(rows: QuerySet[Any], adding: int = 1, most: int = 0) -> None:
    if rows.count() + adding > (most := most or rows.model.most):
        raise Refusal(_("This list is full: its limit is %(limit)s. Delete something first.") % {"limit": most})


def fill(row: Row, fields: tuple[str, ...], typed: Any) -> None:
    """Set a new row's fields from what was typed, naming the field that is wrong."""
    for name in fields:
        try:
            setattr(row, name, read(row.input(name), typed.get(name)))
        except Refusal as refusal:
            label = str(row._meta.get_field(name).verbose_name)  # type: ignore[union-attr]
            raise Refusal(f"{label[:1].upper()}{label[1:]}: {refusal}") from refusal


def add(pen: Pen, row: ListRow) -> None:
    ensure_room(row.siblings())
    pen.add(row)
    _announce(pen, "add", row)


def _to_backers(row: ListRow) -> dict[str, Any]:
    """Give what makes an event tell them in the log, where it can be undone. It is nothing if there are none."""
    backers = row.backers()
    hidden = [each.name for each in backers if each.hidden]
    told = {"logged": True, "name": str(row), "names": [each.name for each in backers], "withheld": hidden or None}
    return told if backers else {}


def remove(pen: Pen, row: ListRow) -> None:
    if not row.deleted:
        pen.set(row, deleted=True)
        # A sheet has its history page; the GM's own rows are brought back from the log.
        _announce(pen, "remove", row, **(_to_backers(row) or {"logged": row.sheet_of is None, "name": str(row)}))


def restore(pen: Pen, row: ListRow) -> None:
    if row.deleted:
        ensure_room(row.siblings())
        with limits.kept(row):
            pen.set(row, deleted=False)
            _announce(pen, "restore", row, **_to_backers(row))
