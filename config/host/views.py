"""The host's page: the way in to it, its campaigns, and quitting."""

from typing import Any

from django.contrib import messages
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from config import bodies
from config.host import access, afar, listed
from config.host.access import host_only
from config.storage import backups, listing
from sheets.games import catalogue
from sheets.models import Campaign, Seat
from sheets.people import campaigns
from sheets.people.access import creation_bar, held_seat, load_user, person
from sheets.people.receipts import once
from sheets.systems import SYSTEMS
from table import demo
from table.transfer.campaigns import exporting
from table.transfer.views import JSON, attachment

BACKUPS_IN_SIGHT = 3


@require_safe
def arrive(request: HttpRequest, token: str) -> HttpResponseBase:
    """The secret link. An earlier start's still leads the host to their page."""
    if not (access.is_host(request) or (access.is_secret(token) and access.is_offered(request))):
        return access.turn_away(request)
    response = redirect("host")
    access.admit(request, response)
    return response


@require_safe
@host_only
def page(request: HttpRequest) -> HttpResponse:
    load_user(request)
    context = {
        "campaigns": (found := _campaigns(request)),
        "labels": listed.labels([each for each, _seat in found]),
        "has_demos": demo.is_made(),
        "systems": SYSTEMS,
        "offers": catalogue.offers(),
        "creation_bar": creation_bar(request),
        **_backups(request),
        **afar.panel(),
    }
    return render(request, "host/page.html", context)


def _campaigns(request: HttpRequest) -> list[tuple[Campaign, Seat | None]]:
    """List every campaign with this browser's seat in it."""
    held = Seat.objects.filter(holders__user=request.user.pk) if request.user.is_authenticated else ()
    seats = {seat.campaign_id: seat for seat in held}
    return [(each, seats.get(each.pk)) for each in listed.campaigns().select_related(*SYSTEMS)]


def _backups(request: HttpRequest) -> dict[str, Any]:
    if connection.vendor != "sqlite":
        return {}
    found = listing.newest_first()
    return {
        "folder": backups.folder(),
        "recent": found[:BACKUPS_IN_SIGHT],
        "older": found[BACKUPS_IN_SIGHT:],
        "restored": "restored" in request.GET,
        "largest": bodies.IMPORT,
    }


def back(request: HttpRequest, message: object) -> HttpResponse:
    """Return to the host's page, with something to say."""
    messages.info(request, str(message))
    return redirect("host")


def _gone(request: HttpRequest) -> HttpResponse:
    return back(request, _("That campaign has been deleted. A backup may still hold it."))


@require_POST
@host_only
@once
def enter(request: HttpRequest, pk: int) -> HttpResponse:
    """Give this browser the first GM's seat, unless it has a GM's already."""
    seats = Seat.objects.filter(campaign__in=Campaign.objects.filter(pk=pk), is_gm=True)
    if not (seat := seats.select_related("campaign").order_by("pk").first()):
        return _gone(request)
    if not ((held := held_seat(request, pk)) and held.is_gm):
        campaigns.sit(person(request), seat)
    return redirect(seat.campaign)


@require_safe
@host_only
def export(request: HttpRequest, pk: int) -> HttpResponseBase:
    """Download a campaign with the pages and whispers that are kept from its GMs."""
    if not (campaign := Campaign.objects.filter(pk=pk).first()):
        return _gone(request)
    return StreamingHttpResponse(exporting.export(campaign), JSON, headers=attachment(campaign.name, "json"))


@require_POST
@host_only
def add_demos(request: HttpRequest) -> HttpResponse:
    demo.make()
    return back(request, _("The demo campaigns are here. Enter one to look around."))


@require_http_methods(["GET", "HEAD", "POST"])
@host_only
def quit_gloaming(request: HttpRequest) -> HttpResponse:
    load_user(request)
    if request.method != "POST":
        return render(request, "host/quit.html")
    access.stop_serving()
    return render(request, "host/stopped.html")
