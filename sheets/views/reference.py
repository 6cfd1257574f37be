"""The rules reference, and sheets laid out for paper."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from rules import dice
from sheets.characters.party import Party
from sheets.people.access import load_character, page
from sheets.records.viewer import Viewer
from sheets.systems import SYSTEMS
from sheets.views.pages import render_page


def _show(request: HttpRequest, viewer: Viewer, folder: str, **context: Any) -> HttpResponse:
    campaign = viewer.campaign
    rules = SYSTEMS[campaign.system].reference(campaign.settings, request.GET)
    template = f"{folder}/{campaign.system}.html"
    return render_page(request, viewer, template, rules=rules, settings=campaign.settings, **context)


@page()
def reference(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _show(request, viewer, "reference", limits={"dice": dice.MAX_DICE, "sides": dice.MAX_SIDES})


@page()
def print_sheet(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    character = load_character(viewer, character_id, play=False)
    notes = character.notes if viewer.plays(character) else ""
    sheet = Party(viewer.campaign).sheet(character)
    return _show(request, viewer, "print", character=character, sheet=sheet, notes=notes)


@page()
def print_blank(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _show(request, viewer, "print")
