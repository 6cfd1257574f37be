"""The ways in: the home page, a new campaign, an invitation and a seat's link."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from sheets.characters.labels import campaign_labels, told_apart
from sheets.characters.party import Party
from sheets.games import catalogue, serializing
from sheets.games.catalogue import OfferedGame
from sheets.inputs import Refusal, Text, read
from sheets.matching import name_key
from sheets.models import Campaign, Character, Seat
from sheets.models.campaign import Guide
from sheets.people import addresses, campaigns, limits
from sheets.people.access import creation_bar, creator, held_seat, page, person
from sheets.people.receipts import once
from sheets.records.journal import writing
from sheets.records.viewer import Viewer
from sheets.systems import SYSTEMS
from sheets.terms import own_words, phrase
from sheets.views.pages import render_gate

# A code read aloud may be typed on a Russian keyboard, in the letters that look the same.
_LOOKALIKES = str.maketrans("АСЕНКМРТХУ", "ACEHKMPTXY", " -")


class CampaignForm(forms.Form):
    name = Text(label=gettext_lazy("Campaign name"))
    system = forms.ChoiceField(choices=[(key, system.name) for key, system in SYSTEMS.items()])
    game = forms.Field(required=False, widget=forms.MultipleHiddenInput)  # The page sends one for each system.
    empty = forms.BooleanField(required=False)

    def clean_game(self) -> str:
        offers, chosen = catalogue.offers(), list(filter(None, self.cleaned_data["game"]))
        fitting = [key for key in chosen if key in offers and offers[key].system == self.data.get("system")]
        if chosen and not fitting:
            raise forms.ValidationError(_("That system has no such game. Choose one from the list."))
        return str(fitting[0]) if fitting else ""


def _labelled(characters: list[Character], places: dict[int, str]) -> list[tuple[Character, str]]:
    """Each stands above its campaign's name, so only namesakes under the same one need telling apart."""
    labels: dict[Character, str] = {}
    for place in set(places.values()):
        labels |= told_apart(each for each in characters if places[each.campaign_id] == place)
    return [(each, labels[each]) for each in characters]


def _home(request: HttpRequest, status: int = 200, **context: Any) -> HttpResponse:
    held = Seat.objects.filter(holders__user=request.user.pk).order_by("-campaign_id")
    held = held.select_related(*(f"campaign__{system}" for system in SYSTEMS))
    seats = list(held) if request.user.is_authenticated else []
    alone = [seat.campaign_id for seat in seats if seat.campaign.solo]  # Nothing else leads to their sheets.
    own = Character.everything.filter(Q(seat__in=seats) | Q(campaign__in=alone), campaign__archived=False)
    characters = list(own.select_related("campaign").defer("notes", "description"))
    places = {seat.campaign_id: seat.campaign.name for seat in seats} | campaign_labels(seat.campaign for seat in seats)
    return render(request, "sheets/home.html", {
        "places": places,
        "systems": SYSTEMS,
        "offers": catalogue.offers(),
        "creation_bar": creation_bar(request),
        "seats": [seat for seat in seats if not seat.campaign.archived and not seat.campaign.solo],
        "archived": [seat for seat in seats if seat.campaign.archived],
        "characters": _labelled([each for each in characters if not each.deleted], places),
        # In a group's campaign they are found under Characters. Nothing else leads to one that was made alone.
        "deleted": _labelled([each for each in characters if each.deleted and each.campaign.solo], places),
        **context,
    }, status=status)  # fmt: skip


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return _home(request)


def found(
    request: HttpRequest,
    name: str,
    system: str,
    offer: OfferedGame | None,
    gm_name: str = "",
    *,
    solo: bool = False,
    empty: bool = False,
) -> Seat:
    user = creator(request)
    with transaction.atomic():
        seat = campaigns.found(name, system, gm_name, solo=solo)
        campaigns.sit(user, seat)
        if not solo and not user.holdings.filter(seat__is_gm=True, campaign__guide=Guide.DISMISSED).exists():
            Campaign.objects.filter(pk=seat.campaign_id).update(guide=Guide.ON)
        if offer and (offer.furnish or not offer.is_default):
            with writing(seat) as pen:
                if not gm_name:
                    pen.store(pen.seat, name=str(offer.game.terms["gm"].name))
                serializing.adopt(pen, offer.plain)
                if offer.furnish:
                    offer.furnish(pen, empty=empty)
    return seat


@once
@require_POST
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(request.POST)
    if not form.is_valid():
        return _home(request, 422, form=form)
    chosen = form.cleaned_data
    seat = found(
        request, chosen["name"], chosen["system"], catalogue.offers().get(chosen["game"]), empty=chosen["empty"]
    )
    return redirect("dashboard", seat.campaign_id)


@once
@require_POST
def solo(request: HttpRequest) -> HttpResponse:
    """A sheet made alone lives in a campaign of its own. An unfinished one is taken up again."""
    game = request.POST.get("game", "")
    offer = catalogue.offers().get(game)
    system = offer.system if offer else request.POST.get("system", "")
    if system not in SYSTEMS or (game and not offer):
        return _home(request, 422)
    name = str(offer.game.name) if offer else SYSTEMS[system].name
    alone = Seat.objects.filter(campaign__solo=True, campaign__archived=False, campaign__system=system)
    unfinished = alone.filter(campaign__name=name, campaign__characters=None)
    seat = unfinished.filter(holders__user=request.user).first() if request.user.is_authenticated else None
    seat = seat or found(request, name, system, offer, _("Me"), solo=True)
    return redirect("new_character", seat.campaign_id)


@require_POST
def join_by_code(request: HttpRequest) -> HttpResponse:
    if addresses.from_afar(request):  # A short code could be guessed from anywhere.
        return _home(request, 403)
    typed = request.POST.get("code", "")
    code = typed.upper().translate(_LOOKALIKES).strip()
    limits.JOIN_CODES.take(limits.address(request))
    campaign = Campaign.objects.filter(join_code=code).first() if code.isalnum() else None
    if campaign is None:
        return _home(request, 422, wrong_code=True, code=typed)
    limits.JOIN_CODES.give_back(limits.address(request))
    return redirect(campaign.join_link)


@once
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Seat a newcomer. A name that has a seat is first offered that one."""
    campaign = get_object_or_404(Campaign, join_token=token)
    with own_words(campaign):
        return redirect(campaign) if held_seat(request, campaign.pk) else _join(request, campaign)


def _join(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    typed = request.POST.get("name", "")
    show = partial(render_gate, request, campaign, "sheets/join.html", name=typed)
    if request.method != "POST":
        return show()
    party = Party(campaign)
    try:
        name = read(Seat().input("name"), typed)
        namesakes = [seat for seat in party.seats if name_key(seat.name) == name_key(name)]
        if namesakes and request.POST.get("namesake") != "new":
            return show(party=party.load(), namesakes=namesakes, seats=[seat for seat in namesakes if not seat.is_gm])
        campaigns.join(campaign, person(request), name)
    except Refusal as refusal:
        return show(status=422, error=refusal)
    return redirect(campaign)


@once
@require_http_methods(["GET", "HEAD", "POST"])
def take_seat(request: HttpRequest, token: str) -> HttpResponse:
    """Acts only on POST, so that a chat app's preview of the link takes nobody's seat."""
    seat = get_object_or_404(Seat.objects.select_related("campaign"), token=token, campaign__in=Campaign.objects.all())
    held = held_seat(request, seat.campaign_id)
    keeps_own = held is not None and held.is_gm and not seat.is_gm
    if request.method != "POST":
        other = held if held != seat else None
        return render_gate(request, seat.campaign, "sheets/seat.html", seat=seat, held=other, keeps_own=keeps_own)
    if keeps_own:
        messages.info(
            request, phrase(_("You keep your own seat: a [gm] can already edit every sheet and roll for everyone."))
        )
    elif held != seat:
        campaigns.sit(person(request), seat)
    return redirect(seat.campaign)


@page()
def campaign(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Sends everyone to the page that they play from."""
    if viewer.is_gm and not viewer.campaign.solo:
        return redirect("dashboard", viewer.campaign.pk)
    character = Character.own(viewer.seat)
    return redirect(character) if character else redirect("new_character", viewer.campaign.pk)
