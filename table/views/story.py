"""The dashboard's commands that every system shares."""

from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from sheets.inputs import Refusal, Whole, read
from sheets.people.access import command
from sheets.records import rows
from sheets.records.journal import Pen
from table import sessions, story
from table.play import play_of
from table.views.requests import chosen_characters
from table.views.rolls import id_of

MAX_COPIES = 20


@command(gm=True)
def start_session(request: HttpRequest, pen: Pen) -> None:
    sessions.start_session(pen, {read(Whole(1, 10**12), pk) for pk in request.POST.getlist("present")})


@command(gm=True)
def end_session(request: HttpRequest, pen: Pen) -> None:
    sessions.end_session(pen)


@command(gm=True)
def step_several(request: HttpRequest, pen: Pen) -> None:
    """`step` is a field's name after a plus or a minus."""
    step = request.POST.get("step", "")
    if step.lstrip("+-") not in play_of(pen.campaign.system).shared_steps:
        raise Refusal(_("Choose what to change."))
    amount = read(Whole(1, 9999), request.POST.get("amount"))
    story.step_several(pen, chosen_characters(request, pen), step.lstrip("+-"), -amount if step[0] == "-" else amount)


def _opponents(pen: Pen) -> Any:
    return play_of(pen.campaign.system).opponent.objects.filter(campaign=pen.campaign)


@command(gm=True)
def add_opponents(request: HttpRequest, pen: Pen) -> None:
    """From a saved one, or from a name and numbers. A number left out takes its usual value."""
    copies = read(Whole(1, MAX_COPIES, empty=1), request.POST.get("copies"))
    if pk := id_of(request, "saved"):
        pattern = get_object_or_404(_opponents(pen), pk=pk)
    else:
        pattern = _opponents(pen).model(campaign=pen.campaign)
        rows.fill(pattern, ("name", *(name for name in pattern.numbers if request.POST.get(name))), request.POST)
    story.bring_in(pen, pattern, copies)


@command(gm=True)
def keep_opponent(request: HttpRequest, pen: Pen, pk: int) -> None:
    story.keep_for_later(pen, get_object_or_404(_opponents(pen), pk=pk))


@command(gm=True)
def reveal_opponents(request: HttpRequest, pen: Pen) -> None:
    story.change_all(pen, list(_opponents(pen).filter(saved=False)), revealed=True)


@command(gm=True)
def clear_opponents(request: HttpRequest, pen: Pen) -> None:
    story.change_all(pen, list(_opponents(pen).filter(saved=False)), deleted=True)


@command(gm=True)
def share(request: HttpRequest, pen: Pen, pk: int) -> None:
    note = get_object_or_404(pen.campaign.notes, pk=pk)
    seat = get_object_or_404(pen.campaign.seats, pk=seat_id) if (seat_id := id_of(request, "seat")) else None
    story.share(pen, note, seat, bool(request.POST.get("shared")))
