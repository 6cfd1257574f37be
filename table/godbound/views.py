from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from sheets.inputs import Whole, read
from sheets.people.access import command, load_character
from sheets.records.journal import Pen
from sheets.views.characters import load_creation, render_steps
from table import audience
from table.godbound import commands
from table.views.rolls import id_of


@command(system="godbound")
def roll_scores(request: HttpRequest, pen: Pen) -> HttpResponse:
    creation = load_creation(pen)
    creation.answer(request.POST)
    commands.roll_scores(pen, creation.draft)
    creation.answers["method"] = "rolled"
    return render_steps(request, pen, creation)


@command(gm=True, system="godbound")
def set_round(request: HttpRequest, pen: Pen) -> None:
    commands.set_round(pen, read(Whole(0, 9999), request.POST.get("round")))


@command(gm=True, system="godbound")
def end_scene(request: HttpRequest, pen: Pen) -> None:
    commands.end_scene(pen)


@command(gm=True, system="godbound")
def new_day(request: HttpRequest, pen: Pen) -> None:
    commands.new_day(pen)


@command(gm=True, system="godbound")
def roll_for_foe(request: HttpRequest, pen: Pen, pk: int) -> None:
    foe = get_object_or_404(pen.campaign.foes, pk=pk)
    what = read(
        forms.ChoiceField(choices=[(each, each) for each in ("attack", "save", "morale")]), request.POST.get("what")
    )
    victim = load_character(pen, victim_id) if what == "attack" and (victim_id := id_of(request, "victim")) else None
    commands.roll_for_foe(pen, foe, what, audience.ticked(request.POST), victim)
