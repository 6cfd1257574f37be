"""Starting and ending a game session, and who came to it."""

from collections.abc import Collection

from django.db.models import Max, Q
from django.utils.translation import gettext as _

from sheets.characters import trackers
from sheets.inputs import Refusal
from sheets.models import Audience, Change, Seat
from sheets.records.journal import Pen
from table import guide, offers
from table.models import GameSession
from table.stage import commands as stage


def first_seq(session: GameSession) -> int:
    """The number of the event that started it. A file written by hand may have no changes, or no such event."""
    added = Change.objects.filter(model=session.kind_name(), row=session.pk).values_list("event__seq", flat=True)
    numbered = session.campaign.events.filter(session=session.number).order_by("seq").values_list("seq", flat=True)
    return added.first() or numbered.first() or session.campaign.seq + 1


def attendance(session: GameSession) -> list[str]:
    """Of the game session under way: each seat that has been at the table, under its name of now."""
    events = session.campaign.events.filter(seq__gt=first_seq(session), undone=False).exclude(kind="undo")
    went_away = Change.objects.filter(event__in=events, model=Seat.kind_name(), field="away", new=True)
    # A seat that was made and removed without a word was a mistake, not a guest.
    played = Q(deleted=False) | Q(pk__in=events.filter(audience=Audience.PUBLIC, logged=True).values("seat"))
    came = Q(present_at_start=session.number) | Q(pk__in=went_away.values("row"), is_gm=False)
    seats = Seat.everything.filter(came | (Q(is_gm=False, away=False) & played), campaign=session.campaign)
    return list(seats.values_list("name", flat=True))


def start_session(pen: Pen, present: Collection[int]) -> None:
    if pen.campaign.session:
        raise Refusal(_("A game session is already under way."))
    number = (pen.campaign.sessions.aggregate(last=Max("number"))["last"] or 0) + 1
    players = list(pen.campaign.seats.filter(is_gm=False))
    for seat in players:
        pen.set(seat, away=seat.pk not in present, present_at_start=number if seat.pk in present else 0)
    names = [seat.name for seat in players if not seat.away]
    pen.add(GameSession(campaign=pen.campaign, number=number, attendance=names))
    pen.set(pen.campaign, session=number)
    offers.withdraw(pen)
    trackers.refill(pen, "session")
    pen.event("session_start", number=number, names=names)


def arrive(pen: Pen, audience: str) -> None:
    """Mark present a player who is about to roll or speak for this audience. A secret must not tell that they came."""
    if pen.seat.away and pen.campaign.session and audience == Audience.PUBLIC:
        # The pen's copy was read before the lock.
        for seat in pen.campaign.seats.filter(pk=pen.seat.pk, away=True):
            pen.set(seat, away=False)
            pen.event("arrive")


def end_session(pen: Pen) -> None:
    number = pen.campaign.session
    if not number:
        raise Refusal(_("No game session is under way."))
    if session := pen.campaign.sessions.filter(number=number).first():
        pen.store(session, attendance=attendance(session))
    pen.let_pass(pen.campaign.requests.filter(closed=False), "session_end")
    pen.set(pen.campaign, session=0)
    guide.finish(pen)
    stage.clear(pen)
    offers.withdraw(pen)
    pen.event("session_end", number=number)
