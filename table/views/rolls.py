"""Rolling and talking, and what is done to a roll afterwards."""

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from rules.dice import looks_like_formula
from sheets.dice import Dice
from sheets.inputs import Id, OneOf, Refusal, Text, cleaned, is_on, is_secret, refuse_aside, refusing
from sheets.models import Audience, Character, Event
from sheets.people.access import as_asked, command, load_character, told
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer
from sheets.systems import vocabulary
from sheets.terms import phrase
from table import audience, rolls
from table.entries import describe
from table.models import Roll
from table.play import Attempt, one_target

MAX_MESSAGE = 2000


class RollForm(forms.Form):
    what = forms.Field(required=False)
    faces = forms.Field(required=False)
    named = forms.Field(required=False)
    option = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    weapon = Id()
    target = Id()
    ask = Id()

    def attempt(self) -> Attempt:
        if len(self.data.getlist("target")) > 1:  # type: ignore[attr-defined]
            raise one_target()
        form = cleaned(self)
        return Attempt(
            what=form["what"] or "",
            dice=Dice((form["faces"] or "")[:500]),
            audience=audience.ticked(self.data),
            options=frozenset(form["option"]) - {"asked"} if form["option"] else None,
            named=form["named"] or "",
            weapon=form["weapon"],
            target=form["target"],
            ask=form["ask"],
        )


class SayForm(forms.Form):
    character = Id()
    text = Text(MAX_MESSAGE, required=False, as_is=True)


class AnswerForm(forms.Form):
    note = Text(required=False)
    answer = OneOf("yes", "no", "offer")
    question = forms.Field(required=False)


def result_of(request: HttpRequest, pen: Pen, event: Event) -> HttpResponse | None:
    """For those who would see no entry, and tap again: a blind roller, or a page with no log, which sends `tell`."""
    if not as_asked(request, Viewer(pen.campaign, pen.seat)).sees(event):
        return told(phrase(_("Rolled. Only the [gm] sees the result.")))
    if not is_on(request.POST, "tell"):
        return None
    entry = describe(event, vocabulary(pen.campaign), gm=pen.seat.is_gm)
    return told(" · ".join(filter(None, [entry.text, entry.secrecy])))


@command()
def roll(request: HttpRequest, pen: Pen, character_id: int) -> HttpResponse | None:
    character, attempt = load_character(pen, character_id), RollForm(request.POST).attempt()
    return result_of(request, pen, rolls.roll_for(pen, character, attempt).event)


@command()
def say(request: HttpRequest, pen: Pen) -> HttpResponse | None:
    form = cleaned(SayForm(request.POST))
    character = load_character(pen, form["character"]) if form["character"] else None
    send = audience.of_message(pen.campaign, request.POST, form["text"])
    if send.audience != Audience.PUBLIC and as_asked(request, Viewer(pen.campaign, pen.seat)).run_by:
        raise Refusal(_("Nothing was sent: everyone reads this page. Secrets and whispers are on the dashboard."))
    if not send.text:
        raise Refusal(_("Type a message, or dice such as 2d6+1."))
    if send.reaches_players or (character and pen.seat.is_gm):  # Its player reads a character's secret roll.
        with refusing():
            refuse_aside(send.text)
    if not character and not pen.seat.is_gm and looks_like_formula(send.text):
        character = Character.own(pen.seat)  # Their dice are their character's, whichever page they roll from.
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
    roll, form = _load(pen, seq), cleaned(AnswerForm(request.POST))
    question, secret = form["question"] or "", is_secret(request.POST)
    if form["answer"] != "offer":
        rolls.answer(pen, roll, question, form["answer"] == "yes", form["note"], secret)
    elif pen.seat.is_gm:
        rolls.propose(pen, roll, question, form["note"], secret)
    else:
        raise PermissionDenied
    return result_of(request, pen, roll.event)


@command()
def rescue(request: HttpRequest, pen: Pen, seq: int) -> None:
    rolls.rescue(pen, _load(pen, seq))


@command(gm=True)
def defend(request: HttpRequest, pen: Pen, seq: int) -> None:
    rolls.defend(pen, _load(pen, seq))


@command(gm=True)
def apply(request: HttpRequest, pen: Pen, seq: int) -> None:
    rolls.apply(pen, _load(pen, seq), request.POST.getlist("waive"))


@command(gm=True)
def reveal(request: HttpRequest, pen: Pen, seq: int) -> None:
    rolls.reveal(pen, _load(pen, seq))
