"""Editing in place: one field or one intention a request, for any kind of row."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from sheets import asides
from sheets.characters import keeping_asides
from sheets.characters.handing import handed_on
from sheets.inputs import OneOf, Refusal, Text, Whole, cleaned, is_secret, read
from sheets.models import ListRow, OnSheet, Row, Seat, SheetRow
from sheets.models.base import Number
from sheets.people.access import command, load_character, load_kind, load_row
from sheets.records import history, rows
from sheets.records.conflicts import Conflict, Edit
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer

# By kind and field: what takes out of a typed text, and of the one that its writer saw, what must be kept elsewhere.
# See table/apps.py.
SIEVES: dict[tuple[str, str], Callable[[Pen, Any, str, str | None], tuple[str, str | None]]] = {}


def _note(request: HttpRequest, status: int = 200, **context: Any) -> HttpResponse:
    return render(request, "sheets/_field_note.html", context, status=status)


class EditForm(forms.Form):
    """What the writer knew. `conflicts.Edit` explains each."""

    seen_at = forms.IntegerField(required=False, min_value=0, max_value=10**15)
    keep = OneOf("mine", "theirs", "both", required=False)


@command()
def edit(request: HttpRequest, pen: Pen, kind: str, pk: int, field: str) -> HttpResponse:
    """Set one field. With `seen`, the value that the writer began from, others' changes are merged or shown."""
    row = load_row(pen, kind, pk, field)
    reader, typed = row.input(field), request.POST.get("value")
    try:
        value, seen = read(reader, typed), request.POST.get("seen")
        if sieve := SIEVES.get((kind, field)):
            value, seen = sieve(pen, row, value, seen)
        _refuse_open_asides(row, field, value, seen or "")
        if seen is not None:
            knew = cleaned(EditForm(request.POST))
            value = Edit(row, field, value, seen, seat_id=pen.seat.pk, **knew).settled()
        keeping_asides.vet_edit(pen, row, field, value)
    except Refusal as refusal:
        return _note(request, 422, error=str(refusal))
    except Conflict as conflict:
        return _note(request, 409, clashes=conflict.clashes, error=conflict.error, long=getattr(reader, "long", False))
    rows.edit(pen, row, field, value)
    return _note(request, stored=None if str(value) == typed else str(value), **_if_deleted(pen, row))


def _refuse_open_asides(row: Row, field: str, value: Any, seen: str) -> None:
    """Refuse a new aside in a text that the whole party edits."""
    had = max(str(getattr(row, field)).count(asides.MARK), seen.count(asides.MARK))
    if row.is_long(field) and field not in row.gm_only and row.is_the_partys and value.count(asides.MARK) > had:
        message = _("Not saved: %(mark)s starts an aside, and the whole party edits this text. Take it out.")
        raise Refusal(message % {"mark": asides.MARK})


def _if_deleted(pen: Pen, row: Row) -> dict[str, Any]:
    if row.sheet_of and row.sheet_of.deleted:
        return {"deleted": str(row.sheet_of)}
    if not isinstance(row, ListRow) or not row.deleted:
        return {}
    restore = reverse("restore", args=[pen.campaign.pk, row.kind_name(), row.pk])
    return {"deleted": str(row), "restore": None if isinstance(row, Seat) else restore}


class StepForm(forms.Form):
    by = forms.Field()  # Its range is the row's.
    amount = Whole(1, 9999, empty=1)
    reason = Text(required=False)

    def __init__(self, data: Any, most: int) -> None:
        super().__init__(data)
        self.fields["by"] = Whole(-most, most)


@command()
def step(request: HttpRequest, pen: Pen, kind: str, pk: int, field: str) -> None:
    """By `by`, times an `amount` where one is typed. An amount is never negative: healing is its own button."""
    row = load_row(pen, kind, pk, field)
    number = row._meta.get_field(field)
    if not isinstance(number, Number):
        raise Http404
    most = max(9999, number.high)
    form = cleaned(StepForm(request.POST, most))
    rows.step(pen, row, field, form["by"] * form["amount"], form["reason"], secret=is_secret(request.POST))


@command()
def add(request: HttpRequest, pen: Pen, kind: str, character_id: int | None = None) -> None:
    model = load_kind(pen, kind)
    if not issubclass(model, ListRow) or not model.addable or issubclass(model, OnSheet) != bool(character_id):
        raise Http404
    row = model(**({"character": load_character(pen, character_id)} if character_id else {"campaign": pen.campaign}))
    rows.fill(row, model.addable, request.POST)
    rows.add(pen, row)


def _listed(pen: Pen, kind: str, pk: int) -> ListRow:
    row = load_row(pen, kind, pk)
    if not isinstance(row, ListRow) or isinstance(row, Seat):
        raise Http404
    return row


@command()
def remove(request: HttpRequest, pen: Pen, kind: str, pk: int) -> None:
    rows.remove(pen, _listed(pen, kind, pk))


@command()
def restore(request: HttpRequest, pen: Pen, kind: str, pk: int) -> None:
    row = _listed(pen, kind, pk)
    if row.deleted and isinstance(row, SheetRow) and not history.known_to(Viewer(pen.campaign, pen.seat), [row]):
        raise Http404
    if row.deleted and handed_on([row]):
        raise Refusal(_("“%(name)s” has changed hands, so bringing it back would make two.") % {"name": row})
    rows.restore(pen, row)
