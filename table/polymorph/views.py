from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _

from rules import polymorph
from sheets import outcomes
from sheets.inputs import Id, OneOf, Text, Whole, cleaned, is_secret, read
from sheets.library.shelves import Shelf
from sheets.library.views import shelf_address
from sheets.models import LibraryTable
from sheets.people.access import command, go, load_character
from sheets.polymorph.game_tables import BROUGHT, EFFECTS
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer
from table import rolls
from table.polymorph import commands


@command(gm=True, system="polymorph")
def rest(request: HttpRequest, pen: Pen) -> None:
    commands.rest(pen)


class SpendForm(forms.Form):
    what = OneOf("stars", "star", "treasure")
    amount = Whole(1, 9999, empty=1, label=_("Amount"))
    purpose = Text(label=_("What for"))
    character = Id()


@command(system="polymorph")
def spend(request: HttpRequest, pen: Pen) -> None:
    form = cleaned(SpendForm(request.POST))
    character = load_character(pen, form["character"]) if form["what"] != "treasure" else None
    commands.spend(pen, character, form["what"], form["amount"], form["purpose"], is_secret(request.POST))


@command(system="polymorph")
def take_result(request: HttpRequest, pen: Pen, seq: int) -> None:
    """What a table's result does, which the character's player may apply as well as the GM."""
    viewer = Viewer(pen.campaign, pen.seat)
    event = get_object_or_404(viewer.events(), seq=seq, roll__isnull=False, data__has_key="effects")
    if not viewer.plays(event.character):
        raise PermissionDenied
    rolls.apply(pen, event.roll)


@command(gm=True, system="polymorph")
def edit_table(request: HttpRequest, pen: Pen) -> HttpResponse:
    key = read(OneOf(*BROUGHT), request.POST.get("table"))
    shelf = Shelf(Viewer(pen.campaign, pen.seat), LibraryTable)
    return go(request, shelf_address(shelf, new=commands.edition_of(pen, key).pk))


class OutcomeForm(forms.Form):
    place = Whole(0, outcomes.MOST - 1)
    numbers = Text()
    effect = OneOf(*EFFECTS)
    on = forms.BooleanField(required=False)


@command(gm=True, system="polymorph")
def set_outcome(request: HttpRequest, pen: Pen, pk: int) -> None:
    edition = get_object_or_404(pen.campaign.librarytables, pk=pk, replaces__in=BROUGHT)
    commands.set_outcome(pen, edition, **cleaned(OutcomeForm(request.POST)))


class ShipForm(forms.Form):
    name = Text(label=_("name"))
    die = forms.TypedChoiceField(label=_("Die"), choices=[(die, die) for die in polymorph.DICE], coerce=int)


@command(gm=True, system="polymorph")
def add_ship(request: HttpRequest, pen: Pen) -> HttpResponse:
    return go(request, commands.add_ship(pen, **cleaned(ShipForm(request.POST))).get_absolute_url())
