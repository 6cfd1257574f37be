"""The GM's pages for seats, links and the campaign's settings."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from sheets.characters.party import Party
from sheets.inputs import Refusal, cleaned, is_on, read
from sheets.matching import name_key
from sheets.models import Seat
from sheets.people import addresses, campaigns
from sheets.people.access import command, go, page, person
from sheets.records import spare_pictures
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer
from sheets.views.pages import render_page


@page(gm=True)
def people(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    origins = addresses.origins(request)
    origin = addresses.preferred(origins, viewer.campaign.origin)
    owners = campaigns.owners(viewer.campaign, request.user)
    party = Party(viewer.campaign).load()
    return render_page(
        request, viewer, "sheets/people.html", party=party, origins=origins, origin=origin, owners=owners
    )


class SeatForm(forms.Form):
    name = Seat().input("name")
    gm = forms.BooleanField(required=False)


@command(gm=True)
def add_seat(request: HttpRequest, pen: Pen) -> None:
    form = cleaned(SeatForm(request.POST))
    campaigns.add_seat(pen, form["name"], is_gm=form["gm"])


@command(gm=True)
def set_gm(request: HttpRequest, pen: Pen, pk: int) -> None:
    campaigns.set_gm(pen, get_object_or_404(pen.campaign.seats, pk=pk), is_on(request.POST, "gm"))


@command(gm=True)
def remove_seat(request: HttpRequest, pen: Pen, pk: int) -> None:
    campaigns.remove_seat(pen, get_object_or_404(pen.campaign.seats, pk=pk))


@command(gm=True, archived=True)
def reset_seat_link(request: HttpRequest, pen: Pen, pk: int) -> None:
    seat = get_object_or_404(pen.campaign.seats, pk=pk)
    campaigns.reset_seat_link(pen, seat, keeping=person(request), everyone=is_on(request.POST, "everyone"))


@command(gm=True, archived=True)
def reset_link(request: HttpRequest, pen: Pen, which: str) -> None:
    if which not in ("join", "display"):
        raise Http404
    campaigns.reset_link(pen, which)


@command(gm=True)
def choose_origin(request: HttpRequest, pen: Pen) -> None:
    origins = forms.ChoiceField(choices=[(origin, origin) for origin in addresses.origins(request)])
    campaigns.configure(pen, origin=read(origins, request.POST.get("origin")))


@page(gm=True)
def settings(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render_page(
        request, viewer, "sheets/settings.html", spare_pictures=spare_pictures.megabytes(viewer.campaign)
    )


@command(gm=True, archived=True)
def archive(request: HttpRequest, pen: Pen) -> None:
    campaigns.configure(pen, archived=is_on(request.POST, "archived"))


@command(gm=True, archived=True)
def delete(request: HttpRequest, pen: Pen) -> HttpResponse:
    if name_key(request.POST.get("name", "")) != name_key(pen.campaign.name):
        raise Refusal(_("That is not this campaign's name, so nothing was deleted."))
    campaigns.delete(pen)
    return go(request, reverse("home"))
