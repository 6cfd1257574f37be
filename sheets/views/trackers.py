"""A game's own trackers and conditions: the GM makes them, and players move their characters'."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from sheets.characters import trackers
from sheets.inputs import Text, Whole, cleaned, is_on, read
from sheets.models import Condition, Tracker
from sheets.models.trackers import MOST
from sheets.people.access import command, load_character
from sheets.records import rows
from sheets.records.journal import Pen
from sheets.systems import SYSTEMS


@command(gm=True)
def add(request: HttpRequest, pen: Pen, kind: str) -> None:
    """Unlike other records, it is shown at once: it is a rule, not a secret."""
    models: dict[str, Any] = {model.kind_name(): model for model in (Tracker, Condition)}
    if kind not in models:
        raise Http404
    row = models[kind](campaign=pen.campaign, on=True)
    rows.fill(row, ("name",), request.POST)
    rows.add(pen, row)


class HinderForm(forms.Form):
    roll = Text()
    hinders = forms.BooleanField(required=False)


@command(gm=True)
def hinder(request: HttpRequest, pen: Pen, pk: int) -> None:
    """One roll at a time, so that two GMs' ticks both count."""
    condition, hinderable = get_object_or_404(pen.campaign.conditions, pk=pk), SYSTEMS[pen.campaign.system].hinderable
    form = cleaned(HinderForm(request.POST))
    chosen = {*condition.rolls, form["roll"]} if form["hinders"] else set(condition.rolls) - {form["roll"]}
    rows.edit(pen, condition, "hinders", " ".join(each for each in hinderable if each in chosen))


@command()
def step(request: HttpRequest, pen: Pen, character_id: int, pk: int) -> None:
    character, tracker = load_character(pen, character_id), get_object_or_404(pen.campaign.trackers, pk=pk, on=True)
    trackers.step(pen, tracker, character, read(Whole(-2 * MOST, 2 * MOST), request.POST.get("by")))


@command()
def afflict(request: HttpRequest, pen: Pen, character_id: int, pk: int) -> None:
    character, condition = load_character(pen, character_id), get_object_or_404(pen.campaign.conditions, pk=pk, on=True)
    trackers.afflict(pen, condition, character, is_on(request.POST, "held"))
