"""Starting and ending a game session."""

from collections.abc import Collection

from django.db.models import Max
from django.utils.translation import gettext as _

from sheets.inputs import Refusal
from sheets.journal import Pen
from table import offers
from table.models import GameSession


def start_session(pen: Pen, present: Collection[int]) -> None:
    if pen.campaign.session:
        raise Refusal(_("A game session is already under way."))
    players = list(pen.campaign.seats.filter(is_gm=False))
    for seat in players:
        pen.set(seat, away=seat.pk not in present)
    number = (pen.campaign.sessions.aggregate(last=Max("number"))["last"] or 0) + 1
    names = [seat.name for seat in players if not seat.away]
    pen.add(GameSession(campaign=pen.campaign, number=number, attendance=names))
    pen.set(pen.campaign, session=number)
    offers.withdraw(pen)
    pen.event("session_start", number=number, names=names)


def end_session(pen: Pen) -> None:
    number = pen.campaign.session
    if not number:
        raise Refusal(_("No game session is under way."))
    if session := pen.campaign.sessions.filter(number=number).first():
        latecomers = pen.campaign.seats.filter(is_gm=False, away=False).exclude(name__in=session.attendance)
        pen.store(session, attendance=[*session.attendance, *(seat.name for seat in latecomers)])
    for request in pen.campaign.requests.filter(closed=False):
        pen.set(request, closed=True)
    pen.set(pen.campaign, session=0)
    offers.withdraw(pen)
    pen.event("session_end", number=number)
