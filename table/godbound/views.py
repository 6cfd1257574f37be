from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from sheets.dice import Dice
from sheets.godbound import commands as hero
from sheets.godbound.words import COSTS
from sheets.inputs import Whole, cleaned, read
from sheets.models import Audience
from sheets.people.access import command, load_character
from sheets.records.journal import Pen
from sheets.views.characters import load_creation, render_steps
from table import audience
from table.godbound import commands, powers
from table.views.rolls import result_of


class UseForm(forms.Form):
    cost = forms.ChoiceField(choices=COSTS, required=False)
    faces = forms.CharField(max_length=10_000, required=False)
    target = forms.Field(widget=forms.MultipleHiddenInput, required=False)

    def clean_target(self) -> list[int]:
        return [Whole(0, 10**12).clean(each) for each in self.cleaned_data["target"] if each]


class FoeRollForm(forms.Form):
    what = forms.ChoiceField(choices=[(each, each) for each in ("attack", "save", "morale")])
    victim = Whole(0, 10**12, empty=0)


@command(system="godbound")
def use_gift(request: HttpRequest, pen: Pen, character_id: int, pk: int) -> HttpResponse | None:
    power = get_object_or_404(load_character(pen, character_id).gifts, pk=pk)
    form, readers = cleaned(UseForm(request.POST)), audience.ticked(request.POST)
    if not power.roll or not pen.campaign.pieces["combat"]:
        hero.use_gift(pen, power, form["cost"], secret=readers != Audience.PUBLIC)
        return None
    roll = powers.roll(pen, power, form["cost"], form["target"], Dice(form["faces"]), readers)
    return result_of(request, pen, roll.event)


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
    form = cleaned(FoeRollForm(request.POST))
    victim = load_character(pen, form["victim"]) if form["what"] == "attack" and form["victim"] else None
    commands.roll_for_foe(pen, foe, form["what"], audience.ticked(request.POST), victim)
