"""The GM's requests for rolls."""

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _

from rules import dice as formulas
from sheets.characters.party import Party
from sheets.inputs import Id, OneOf, Text, Whole, cleaned, damage_dice
from sheets.models import Audience, Character
from sheets.people.access import command
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer
from table import audience, requests
from table.models import Ask
from table.play import play_of

MAX_HARM = 9999
AUDIENCES = [(each, each) for each in (Audience.PUBLIC, Audience.SECRET, Audience.BLIND)]


class RequestForm(forms.Form):
    audience = forms.TypedChoiceField(choices=AUDIENCES, required=False, empty_value=Audience.PUBLIC)
    harm = forms.CharField(required=False, label=_("Harm"))
    straight = forms.BooleanField(required=False)
    halves = forms.BooleanField(required=False)

    def clean_harm(self) -> int | str:
        """A number, or dice."""
        text = self.cleaned_data["harm"]
        return text if formulas.looks_like_formula(text) else int(Whole(0, MAX_HARM, empty=0).clean(text))


class PowerForm(forms.Form):
    power = Id()
    cost = forms.CharField(required=False)
    name = Text(required=False)


def chosen_characters(request: HttpRequest, pen: Pen) -> list[Character]:
    chosen = request.POST.getlist("characters")
    return [character for character in Party(pen.campaign).members if str(character.pk) in chosen]


@command(gm=True)
def ask(request: HttpRequest, pen: Pen) -> None:
    play, form = play_of(pen.campaign.system), RequestForm(request.POST)
    form.fields["what"] = OneOf(*play.askable, label=_("Roll"))
    terms = cleaned(form) | cleaned(play.request_terms(request.POST))
    straight, rolled = terms.pop("straight"), None
    if terms["what"] not in play.harmful:
        terms |= {"harm": 0, "halves": False}
    elif isinstance(terms["harm"], str):
        rolled = {**play.roll_harm(terms["harm"], straight), "formula": str(damage_dice(terms["harm"]))}
        terms["harm"] = rolled["total"] = min(rolled["total"], MAX_HARM)
    requests.ask_for(pen, chosen_characters(request, pen), rolled, **terms)


@command(gm=True)
def close(request: HttpRequest, pen: Pen, pk: int) -> None:
    requests.close(pen, get_object_or_404(pen.campaign.requests, pk=pk))


@command(gm=True)
def harm(request: HttpRequest, pen: Pen, pk: int) -> None:
    requests.apply_harm(pen, get_object_or_404(pen.campaign.requests, pk=pk), request.POST.getlist("waive"))


@command()
def use_power(request: HttpRequest, pen: Pen, pk: int) -> None:
    asked = get_object_or_404(Ask.objects.select_related("request", "character"), pk=pk, request__campaign=pen.campaign)
    if not Viewer(pen.campaign, pen.seat).plays(asked.character):
        raise PermissionDenied
    form, secret = cleaned(PowerForm(request.POST)), audience.ticked(request.POST) != Audience.PUBLIC
    requests.answer_with_power(pen, asked, form["power"], form["cost"], secret, form["name"])
