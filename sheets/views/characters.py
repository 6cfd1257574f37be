"""Making, moving and copying characters."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from sheets.characters import commands as characters
from sheets.characters import listing
from sheets.characters.creation import Creation
from sheets.characters.forms import CreateForm, DealForm, Player, PlayerForm
from sheets.characters.party import Party
from sheets.inputs import Refusal, Whole, asked, cleaned, read
from sheets.models import Campaign, Character, Draft
from sheets.people.access import command, go, load_character, load_viewer, page, refused
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer
from sheets.systems import SYSTEMS
from sheets.terms import phrase
from sheets.views.pages import common, render_page


def load_creation(who: Viewer | Pen) -> Creation:
    draft = Draft.objects.filter(seat=who.seat).first() or Draft(seat=who.seat)
    return SYSTEMS[who.campaign.system].creation(who.campaign, draft)


def render_steps(request: HttpRequest, pen: Pen, creation: Creation) -> HttpResponse:
    creation.draft.save()
    context = {**common(Viewer(pen.campaign, pen.seat), Party(pen.campaign)), **creation.steps()}
    return render(request, f"sheets/{pen.campaign.system}/_steps.html", context)


def _chosen_player(request: HttpRequest, pen: Pen) -> Player:
    player: Player = cleaned(PlayerForm(request.POST, pen.campaign))["seat"]
    return player


@page()
def new(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign, party = viewer.campaign, Party(viewer.campaign).load()
    context = load_creation(viewer).steps()
    if not viewer.is_gm:
        own = Character.objects.filter(seat__holders__user=request.user.pk, retired=False).defer("notes", "description")
        context["own"] = Character.foremost(list(own.filter(campaign=campaign, companion=False)))
        context["own_is_dead"] = context["own"] and context["own"].stats.dead
        context["made_alone"] = list(own.filter(campaign__solo=True, campaign__system=campaign.system))
        context["has_other_seats"] = any(not seat.is_gm and seat != viewer.seat for seat in party.seats)
    elif campaign.solo:
        context["deleted"] = list(campaign.characters(manager="everything").filter(deleted=True))
    else:
        context["for_seat"] = next((seat for seat in party.seats if str(seat.pk) == asked(request, "seat")), None)
    if not viewer.is_gm or context.get("for_seat"):
        context["text"] = text = asked(request, "q")
        context["ready_made"] = listing.section(party, party.ready_made, text)
        context["searchable"] = len(party.ready_made) > listing.SHORT
    return render_page(request, viewer, "sheets/new_character.html", party=party, **context)


@command()
def draft(request: HttpRequest, pen: Pen) -> HttpResponse:
    creation = load_creation(pen)
    creation.answer(request.POST)
    return render_steps(request, pen, creation)


@command()
def create(request: HttpRequest, pen: Pen) -> HttpResponse:
    creation = load_creation(pen)
    creation.answer(request.POST)
    form = cleaned(CreateForm(request.POST))
    if form["surprise"]:
        creation.fill_at_random()
    chooses = pen.seat.is_gm and not pen.campaign.solo
    player = _chosen_player(request, pen) if chooses else Player(pen.seat, form["companion"])
    return go(request, creation.finish(pen, player.seat, player.companion, player.hidden).get_absolute_url())


@command(gm=True)
def deal(request: HttpRequest, pen: Pen) -> None:
    SYSTEMS[pen.campaign.system].creation.deal_party(pen, cleaned(DealForm(request.POST))["count"])


@command()
def take(request: HttpRequest, pen: Pen, character_id: int) -> HttpResponse:
    """A GM may take it for another `seat`."""
    character = load_character(pen, character_id, play=False)
    other = _chosen_player(request, pen).seat if pen.seat.is_gm else None
    characters.take(pen, character, other or pen.seat)
    return go(request, (pen.campaign if other else character).get_absolute_url())


@command(gm=True)
def give(request: HttpRequest, pen: Pen, character_id: int) -> None:
    characters.give(pen, [load_character(pen, character_id)], _chosen_player(request, pen))


@command(gm=True)
def give_several(request: HttpRequest, pen: Pen) -> None:
    ticked = request.POST.getlist("characters")
    chosen = [each for each in pen.campaign.characters.all() if str(each.pk) in ticked]
    if not chosen:
        raise Refusal(phrase(_("Choose at least one [character].")))
    characters.give(pen, chosen, _chosen_player(request, pen))


@require_POST
def duplicate(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponseBase:
    """The campaign that is locked and written to may be another one."""
    viewer = load_viewer(request, campaign_id)
    original = load_character(viewer, character_id)
    try:
        to = read(Whole(1, 10**12, empty=campaign_id), request.POST.get("to"))
    except Refusal as refusal:
        return refused(request, str(refusal))
    return _add_copy(request, to, original=original, by_gm=viewer.is_gm)


@command()
def _add_copy(request: HttpRequest, pen: Pen, original: Character, by_gm: bool) -> HttpResponse:
    if pen.campaign.system != original.campaign.system:
        raise Http404
    seat = None if pen.seat.is_gm and not pen.campaign.solo else pen.seat
    return go(request, characters.duplicate(pen, original, seat, by_gm=by_gm).get_absolute_url())


def is_deleted(viewer: Viewer, character_id: int) -> bool:
    deleted = Character.everything.filter(campaign=viewer.campaign, pk=character_id, deleted=True).first()
    return deleted is not None and viewer.knows(deleted)


@page()
def manage(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    """What is done to a character once a month: portrait, copies, export, retirement."""
    others = Campaign.objects.filter(holders__user=request.user.pk, system=viewer.campaign.system, archived=False)
    if is_deleted(viewer, character_id):
        return redirect("roster", viewer.campaign.pk)
    party = Party(viewer.campaign).load()
    character, elsewhere = party.find(load_character(viewer, character_id).pk), others.exclude(pk=viewer.campaign.pk)
    return render_page(request, viewer, "sheets/manage.html", party=party, character=character, others=list(elsewhere))


@page()
def roster(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    deleted = viewer.campaign.characters(manager="everything").filter(deleted=True)
    context: dict[str, Any] = {"deleted": [each for each in deleted if viewer.plays(each)], "sizes": DealForm.SIZES}
    party = Party(viewer.campaign).load()
    hidden, text = party.hidden if viewer.is_gm else [], asked(request, "q")
    sections = {
        "in_play": listing.section(party, party.sheets, text, grouped=False),
        "ready_made": listing.section(party, party.ready_made, text),
        "hidden": listing.section(party, hidden, text),
        "benched": listing.section(party, party.benched, text),
    }
    context |= {"party": party, "text": text, **sections, "found": any(sections.values())}
    context["searchable"] = len(party.characters) + len(hidden) > listing.SHORT
    if viewer.is_gm:
        context["picking"] = not viewer.campaign.solo
        context["just_dealt"] = viewer.campaign.events.filter(seq=viewer.campaign.seq, kind="deal").first()
    return render_page(request, viewer, "sheets/roster.html", **context)
