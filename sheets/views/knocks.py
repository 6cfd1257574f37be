"""Both sides of “I have played here”."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from sheets.characters.party import Party
from sheets.inputs import Id, OneOf, Refusal, read
from sheets.models import Campaign, Knock, Seat
from sheets.people import knocks, limits, spare_seats
from sheets.people.access import command, go, held_seat, page, person
from sheets.people.receipts import once
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer
from sheets.views.pages import render_gate, render_page


def _own(request: HttpRequest, campaign: Campaign) -> Knock | None:
    return campaign.knocks.filter(user=request.user.pk or 0).select_related("seat").last()


def _show(
    request: HttpRequest, campaign: Campaign, status: int = 200, held: Seat | None = None, **context: Any
) -> HttpResponse:
    """Someone who is seated posts to an address of the campaign's own, and is not told the invitation's."""
    party, own = Party(campaign).load(), _own(request, campaign)
    context |= {
        "party": party,
        "seats": [seat for seat in party.seats if not seat.is_gm and seat != held],
        "held": held,
        "knock": own,
        "waiting": own and own in knocks.waiting(campaign),
        "door": reverse("ask_for_seat", args=[campaign.pk]) if held else request.path,
    }
    return render_gate(request, campaign, "sheets/knock.html", status, **context)


def _waiting_room(campaign: Campaign) -> str:
    return reverse("other_seats", args=[campaign.pk], query={"asked": 1})


@once
@require_http_methods(["GET", "HEAD", "POST"])
def knock(request: HttpRequest, token: str) -> HttpResponse:
    """Posting a seat asks for it, and posting none takes the request back."""
    campaign = get_object_or_404(Campaign, join_token=token)
    held = held_seat(request, campaign.pk)
    if request.method != "POST":
        return redirect(_waiting_room(campaign)) if held else _show(request, campaign)
    try:
        if seat_id := read(Id(), request.POST.get("seat")):
            limits.KNOCKS.take((token, limits.address(request)))
            user = person(request)
            with knocks.at_the_door(campaign) as pen:
                knocks.ask(pen, user, seat_id)
        elif request.user.is_authenticated:
            with knocks.at_the_door(campaign) as pen:
                knocks.withdraw(pen, user=request.user)
    except Refusal as refusal:
        return _show(request, campaign, 422, held, error=refusal)
    return redirect("knock", token)


@page()
def other_seats(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """For a player who joined under a new name. Once they have `asked` and are let in, it leads on to their sheet."""
    own = _own(request, viewer.campaign)
    if viewer.is_gm or ("asked" in request.GET and own and own.seat == viewer.seat):
        return redirect(viewer.campaign)
    return _show(request, viewer.campaign, held=viewer.seat)


@command()
def ask_for_seat(request: HttpRequest, pen: Pen) -> HttpResponse:
    """Posting a seat asks for it, and posting none takes the request back."""
    if pen.seat.is_gm:
        raise PermissionDenied
    if seat_id := read(Id(), request.POST.get("seat")):
        limits.KNOCKS.take(pen.seat.token)
        knocks.ask(pen, person(request), seat_id)
        request.session[spare_seats.ASKED] = [pen.seat.pk, seat_id]
    else:
        knocks.withdraw(pen, user=request.user)
    return go(request, _waiting_room(pen.campaign))


@page()
def waiting(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Give a page that does not follow the feed the pause and, for a GM, who is asking."""
    return render_page(request, viewer, "_bar_news.html")


@command(gm=True, archived=True)
def answer(request: HttpRequest, pen: Pen, pk: int) -> None:
    asked = get_object_or_404(pen.campaign.knocks, pk=pk)
    said = read(OneOf("yes", "no"), request.POST.get("answer"))
    knocks.answer(pen, asked, let_in=said == "yes", merging=read(Id(), request.POST.get("merging")))
