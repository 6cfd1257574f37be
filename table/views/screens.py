"""The live screens."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from sheets.models import Campaign, Character
from sheets.people.access import page
from sheets.records.viewer import Viewer
from sheets.terms import own_words
from sheets.views.characters import is_deleted
from table.live.loaders.party import invitation, played
from table.live.screens import own_regions, show, sight_for
from table.live.sight import Sight

WIDE = "gloaming_wide"  # The cookie by which a browser says that it has a laptop's room (static/js/wide.js).


@page()
def sheet(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    sight = sight_for(request, "sheet", viewer, character_id)
    if sight.character:
        return show(request, f"sheets/{viewer.campaign.system}/sheet.html", sight)
    if not is_deleted(viewer, character_id):
        raise Http404
    return redirect("roster", viewer.campaign.pk)  # Where a deleted character can be brought back.


@page()
def table(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if WIDE in request.COOKIES and not viewer.is_gm:
        return _wide_table(request, viewer)
    return show(request, "table/table.html", sight_for(request, "table", viewer))


def _wide_table(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Show the rolls of the character that the address names, or else of the one that "My sheet" opens."""
    sight = sight_for(request, "wide", viewer)
    if characters := played(sight)["played"]:
        asked = [each for each in characters if str(each.pk) == request.GET.get("character")]
        chosen = Character.foremost(asked or [each for each in characters if not each.companion]) or characters[0]
        sight = Sight(replace(sight.screen, character_id=chosen.pk), sight.board, first_paint=sight.first_paint)
    own = [each.template for each in own_regions(viewer.campaign.system) if not each.rows]
    return show(request, "table/wide.html", sight, own_regions=own)


@page(gm=True)
def dashboard(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return show(request, "table/dashboard.html", sight_for(request, "dashboard", viewer))


@require_safe
def display(request: HttpRequest, token: str) -> HttpResponse:
    """Its own audience, whoever is signed in."""
    campaign = get_object_or_404(Campaign, display_token=token)
    sight = sight_for(request, "display", Viewer(campaign))
    with own_words(campaign):
        return show(request, "table/display.html", sight, **invitation(sight))
