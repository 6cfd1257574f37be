"""Coming back on a new device, or from a spare seat: a player asks for their seat, and a GM lets them in or refuses."""

import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.shortcuts import get_list_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from sheets.inputs import Refusal
from sheets.models import Answer, Audience, Campaign, Holder, Knock, Seat
from sheets.people import spare_seats
from sheets.records.journal import Pen, writing
from sheets.terms import phrase

MAX_WAITING = 20
REMEMBERED = timedelta(days=1)  # So that a phone that slept is told how its request ended.


def waiting_anywhere() -> QuerySet[Knock]:
    """Never for a GM's seat, even one that was a player's when it was asked for."""
    fresh = Knock.objects.filter(answer=Answer.NONE, created__gt=timezone.now() - Knock.LASTS)
    return fresh.filter(seat__is_gm=False, seat__deleted=False).select_related("seat")


def waiting(campaign: Campaign) -> QuerySet[Knock]:
    return waiting_anywhere().filter(campaign=campaign)


def _tell_gms(pen: Pen) -> None:
    pen.touch("knock")
    pen.event("knock", logged=False, audience=Audience.BLIND)


@contextmanager
def at_the_door(campaign: Campaign) -> Iterator[Pen]:
    """A newcomer has no seat yet, so their events are written in a GM's name."""
    with writing(get_list_or_404(campaign.seats, is_gm=True)[0]) as pen:
        yield pen


def withdraw(pen: Pen, **which: object) -> None:
    if pen.campaign.knocks.filter(answer=Answer.NONE, **which).update(answer=Answer.WITHDRAWN):
        _tell_gms(pen)


def ask(pen: Pen, user: User, seat_id: int) -> None:
    """Asking for another seat makes a new knock, so a GM's tap never grants a seat that they did not see."""
    seat = pen.campaign.seats.filter(pk=seat_id, is_gm=False).first()
    if seat is None:
        raise Refusal(phrase(_("That is no longer a player's seat. Choose another, or ask the [gm].")))
    held = pen.campaign.seats.filter(holders__user=user).first()
    if held and held.is_gm:
        raise Refusal(phrase(_("You keep your own seat: a [gm] can already edit every sheet and roll for everyone.")))
    if held == seat or waiting(pen.campaign).filter(user=user, seat=seat).exists():
        return
    withdraw(pen, user=user)
    taken = {knock.code for knock in waiting(pen.campaign)}
    if len(taken) >= MAX_WAITING:
        raise Refusal(
            phrase(_("Too many people are waiting to be let in. Ask the [gm] to answer them, then try again."))
        )
    while (code := str(1000 + secrets.randbelow(9000))) in taken:
        pass
    pen.campaign.knocks.filter(created__lt=timezone.now() - REMEMBERED).delete()
    Knock.objects.create(campaign=pen.campaign, seat=seat, user=user, code=code)
    _tell_gms(pen)


def answer(pen: Pen, knock: Knock, *, let_in: bool, merging: int | None = None) -> None:
    """Let in or refuse. A spare seat is merged only if it is `merging`, the one that the GM was asked about."""
    wanted = Answer.LET_IN if let_in else Answer.REFUSED
    if knock.answer == wanted:
        return
    if knock.answer == Answer.LET_IN:
        raise Refusal(_("They have already been let in. To shut them out, reset that seat's link under People."))
    if let_in:
        if not waiting(pen.campaign).filter(pk=knock.pk).exists():
            raise Refusal(_("That request is no longer waiting, so nobody was let in. They can ask again."))
        _let_in(pen, knock, merging)
    knock.answer = wanted
    knock.save(update_fields=["answer"])
    _tell_gms(pen)


def seats_left(campaign: Campaign, knocks: list[Knock]) -> dict[Knock, tuple[Seat, bool]]:
    """Give the seat that each asker would leave, if any, and whether it is spare: nobody else sits in it."""
    holders = list(campaign.holders.select_related("seat")) if knocks else []
    seats, sitting = {each.user_id: each.seat for each in holders}, Counter(each.seat for each in holders)
    return {knock: (seat, sitting[seat] == 1) for knock in knocks if (seat := seats.get(knock.user_id))}


def _let_in(pen: Pen, knock: Knock, merging: int | None) -> None:
    left, is_spare = seats_left(pen.campaign, [knock]).get(knock, (None, False))
    pen.campaign.holders.filter(user=knock.user_id).delete()
    Holder.objects.create(user_id=knock.user_id, campaign=pen.campaign, seat=knock.seat)
    if left:
        pen.touch("seat")  # Their open screens still speak for that one.
    if left and is_spare and left.pk == merging:
        spare_seats.merge(pen, left, knock.seat)
