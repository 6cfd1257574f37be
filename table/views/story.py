"""The dashboard's commands that every system shares."""

from copy import copy
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from sheets.inputs import Id, Refusal, Text, Whole, cleaned, read
from sheets.people.access import command, told
from sheets.records import rows
from sheets.records.journal import Pen
from table import sessions, story
from table.models.encounters import MAX_COPIES
from table.play import play_of
from table.views.requests import chosen_characters


@command(gm=True)
def start_session(request: HttpRequest, pen: Pen) -> None:
    sessions.start_session(pen, {read(Whole(1, 10**12), pk) for pk in request.POST.getlist("present")})


@command(gm=True)
def end_session(request: HttpRequest, pen: Pen) -> None:
    sessions.end_session(pen)


class SeveralForm(forms.Form):
    step = forms.CharField(required=False)  # A field's name after a plus or a minus.
    amount = Whole(1, 9999)
    damage_kind = Text(required=False)  # Or a comma, which no kind can hold, to waive defences.


@command(gm=True)
def step_several(request: HttpRequest, pen: Pen) -> None:
    form = cleaned(SeveralForm(request.POST))
    field, sign = form["step"].lstrip("+-"), -1 if form["step"].startswith("-") else 1
    if field not in play_of(pen.campaign.system).shared_steps:
        raise Refusal(_("Choose what to change."))
    kind, waive = form["damage_kind"].strip(","), form["damage_kind"] == ","
    story.step_several(pen, chosen_characters(request, pen), field, sign * form["amount"], kind, waive)


def _opponents(pen: Pen) -> Any:
    return play_of(pen.campaign.system).opponent.objects.filter(campaign=pen.campaign)


class OpponentsForm(forms.Form):
    copies = Whole(1, MAX_COPIES, empty=1)
    saved = Id()


@command(gm=True)
def add_opponents(request: HttpRequest, pen: Pen) -> None:
    """From a saved one, or from a name. A number left out is the saved one's, or takes its usual value."""
    form = cleaned(OpponentsForm(request.POST))
    typed = tuple(name for name in _opponents(pen).model.numbers if request.POST.get(name))
    if pk := form["saved"]:
        pattern = copy(saved := get_object_or_404(_opponents(pen), pk=pk))
        rows.fill(pattern, typed, request.POST)
        for _row, values in pattern.knock_on(saved):  # As if they were typed on its card.
            vars(pattern).update(values)
    else:
        pattern = _opponents(pen).model(campaign=pen.campaign)
        rows.fill(pattern, ("name", *typed), request.POST)
        pattern.complete()
    story.bring_in(pen, pattern, form["copies"])


@command(gm=True)
def keep_opponent(request: HttpRequest, pen: Pen, pk: int) -> HttpResponse:
    story.keep_for_later(pen, get_object_or_404(_opponents(pen), pk=pk))
    return told(_("Saved in the library's bestiary."))


@command(gm=True)
def reveal_opponents(request: HttpRequest, pen: Pen) -> None:
    story.change_all(pen, list(_opponents(pen).filter(saved=False)), revealed=True)


@command(gm=True)
def clear_opponents(request: HttpRequest, pen: Pen) -> None:
    story.change_all(pen, list(_opponents(pen).filter(saved=False)), deleted=True)


class ShareForm(forms.Form):
    seat = Id()
    shared = forms.BooleanField(required=False)


@command(gm=True)
def share(request: HttpRequest, pen: Pen, pk: int) -> None:
    note, form = get_object_or_404(pen.campaign.notes, pk=pk, author=None), cleaned(ShareForm(request.POST))
    seat = get_object_or_404(pen.campaign.seats, pk=form["seat"]) if form["seat"] else None
    story.share(pen, note, seat, form["shared"])
