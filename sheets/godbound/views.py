from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from rules import godbound
from sheets.godbound import commands, next_gifts
from sheets.godbound.first_gifts import ticked_ids
from sheets.godbound.sheet import HeroSheet
from sheets.godbound.words import DURATIONS, WEAPONS
from sheets.inputs import Text, Whole, cleaned, is_secret, read
from sheets.people.access import command, load_character, page
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer
from sheets.systems import vocabulary
from sheets.terms import phrase_lazy


class SecrecyForm(forms.Form):
    """The page's chips. With no dice to hide from their roller, Blind is the same as Secret."""

    def clean(self) -> dict[str, object]:
        return {**self.cleaned_data, "secret": is_secret(self.data)}


class CommitForm(SecrecyForm):
    name = Text(required=False)
    duration = forms.ChoiceField(label=_("for how long"), choices=DURATIONS)


class MiracleForm(SecrecyForm):
    word = Text(required=False, as_is=True)
    text = Text(2000, required=False, label=phrase_lazy(_("What the [miracle] does")))


class LevelForm(forms.Form):
    level = Whole(2, godbound.MAX_LEVEL, label=phrase_lazy("[level]"))
    fact = Text(required=False, label=phrase_lazy("[Fact]"))
    gift = Text(label=phrase_lazy("[Gift]"), required=False)


@command(system="godbound")
def commit(request: HttpRequest, pen: Pen, character_id: int) -> None:
    commands.commit(pen, load_character(pen, character_id), **cleaned(CommitForm(request.POST)))


@command(system="godbound")
def release(request: HttpRequest, pen: Pen, character_id: int, pk: int) -> None:
    # A second tap finds it gone, which is what the player wanted.
    if commitment := load_character(pen, character_id).commitments.filter(pk=pk).first():
        commands.release(pen, commitment)


@command(system="godbound")
def work_miracle(request: HttpRequest, pen: Pen, character_id: int) -> None:
    commands.work_miracle(pen, load_character(pen, character_id), **cleaned(MiracleForm(request.POST)))


@command(system="godbound")
def begin_fury(request: HttpRequest, pen: Pen, character_id: int) -> None:
    commands.begin_fury(pen, load_character(pen, character_id))


@command(system="godbound")
def end_fury(request: HttpRequest, pen: Pen, character_id: int) -> None:
    commands.end_fury(pen, load_character(pen, character_id))


@command(system="godbound")
def add_weapon(request: HttpRequest, pen: Pen, character_id: int) -> None:
    character = load_character(pen, character_id)
    patterns = forms.ChoiceField(choices=[(key, key) for key in WEAPONS])
    commands.add_weapon(pen, character, read(patterns, request.POST.get("pattern")))


@command(system="godbound")
def level_up(request: HttpRequest, pen: Pen, character_id: int) -> None:
    picked = ticked_ids(request.POST.getlist("picked"))
    commands.level_up(pen, load_character(pen, character_id), picked=picked, **cleaned(LevelForm(request.POST)))


@page(system="godbound")
def level_gifts(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    """Draw the gifts that Level up offers, when it is opened."""
    if not viewer.campaign.pieces["gifts"]:
        raise Http404
    character, words = load_character(viewer, character_id), vocabulary(viewer.campaign)
    (sheet := HeroSheet(character, words)).load("gifts", "words")
    context = {"campaign": viewer.campaign, "words": words, "sheet": sheet}
    context["own_cost"] = godbound.gift_cost()
    context["by_word"] = next_gifts.by_word(character, viewer.seat)
    return render(request, "sheets/godbound/_level_gifts.html", context)
