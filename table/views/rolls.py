"""Rolling and talking, and what is done to a roll afterwards."""

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from sheets.dice import Dice
from sheets.inputs import Refusal, Whole, Words, read
from sheets.models import Event
from sheets.people.access import command, load_character, told
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer
from sheets.systems import vocabulary
from table import audience, rolls
from table.entries import describe
from table.models import Roll
from table.play import Attempt, one_target

MAX_MESSAGE = 2000


def id_of(request: HttpRequest, name: str) -> int:
    """0 where the form names none."""
    return int(read(Whole(0, 10**12, empty=0), request.POST.get(name)))


def result_of(request: HttpRequest, pen: Pen, event: Event) -> HttpResponse | None:
    """For those who would see no entry, and tap again: a blind roller, or a page with no log, which sends `tell`."""
    if not Viewer(pen.campaign, pen.seat).sees(event):
        return told(_("Rolled. Only the GM sees the result."))
    if not request.POST.get("tell"):
        return None
    return told(describe(event, vocabulary(pen.campaign), gm=pen.seat.is_gm).text)


@command()
def roll(request: HttpRequest, pen: Pen, character_id: int) -> HttpResponse | None:
    character, form = load_character(pen, character_id), request.POST
    if len(form.getlist("target")) > 1:
        raise one_target()
    attempt = Attempt(
        what=form.get("what", ""),
        dice=Dice(form.get("faces", "")[:500]),
        audience=audience.ticked(form),
        options=frozenset(form.getlist("option")) - {"asked"} if "option" in form else None,
        named=form.get("named", ""),
        weapon=id_of(request, "weapon"),
        target=id_of(request, "target"),
        ask=id_of(request, "ask"),
    )
    return result_of(request, pen, rolls.roll_for(pen, character, attempt).event)


@command()
def say(request: HttpRequest, pen: Pen) -> HttpResponse | None:
    character = load_character(pen, pk) if (pk := id_of(request, "character")) else None
    text = read(Words(MAX_MESSAGE, required=False), request.POST.get("text"))
    send = audience.of_message(pen.campaign, request.POST, text)
    if not send.text:
        raise Refusal(_("Type a message, or dice such as 2d6+1."))
    return result_of(request, pen, rolls.say(pen, character, send.text, send.audience, send.to))


def _load(pen: Pen, seq: int) -> Roll:
    viewer = Viewer(pen.campaign, pen.seat)
    found = viewer.events().select_related("roll", f"character__{pen.campaign.system}")
    event = get_object_or_404(found, seq=seq, roll__isnull=False)
    if not viewer.plays(event.character):
        raise PermissionDenied
    return event.roll


@command()
def answer(request: HttpRequest, pen: Pen, seq: int) -> HttpResponse | None:
    roll, form = _load(pen, seq), request.POST
    note = read(Words(required=False), form.get("note"))
    yes = read(forms.ChoiceField(choices=[("yes", "yes"), ("no", "no")]), form.get("answer")) == "yes"
    rolls.answer(pen, roll, form.get("question", ""), yes, note)
    return result_of(request, pen, roll.event)


@command()
def rescue(request: HttpRequest, pen: Pen, seq: int) -> None:
    rolls.rescue(pen, _load(pen, seq))


@command(gm=True)
def defend(request: HttpRequest, pen: Pen, seq: int) -> None:
    rolls.defend(pen, _load(pen, seq))


@command(gm=True)
def apply(request: HttpRequest, pen: Pen, seq: int) -> None:
    rolls.apply(pen, _load(pen, seq))


@command(gm=True)
def void(request: HttpRequest, pen: Pen, seq: int) -> None:
    rolls.void(pen, _load(pen, seq), voided=not request.POST.get("restore"))


@command(gm=True)
def reveal(request: HttpRequest, pen: Pen, seq: int) -> None:
    rolls.reveal(pen, _load(pen, seq))
