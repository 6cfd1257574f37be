"""The GM asks for a roll; each character answers; the harm is dealt."""

from collections.abc import Collection
from typing import Any

from django.db.models import Prefetch
from django.utils.translation import gettext as _

from sheets.characters.party import Party
from sheets.inputs import Refusal
from sheets.models import Audience, Character
from sheets.records.journal import Pen
from sheets.terms import phrase
from table import reckonings
from table.models import Ask, Request, Target
from table.play import Play, play_of
from table.reckonings import Reckoner, Reckoning

MAX_OPEN = 20


def _asks(request: Request) -> list[Ask]:
    system = request.campaign.system
    asks = request.asks.all() & Ask.standing()  # Through the request, so that no ask has to load it again.
    return list(asks.select_related("roll__event__character", "character__campaign", f"character__{system}"))


def _scope(request: Request) -> str:
    return Audience.PUBLIC if request.audience == Audience.PUBLIC else Audience.BLIND


def _close_finished(pen: Pen) -> None:
    """Requests with nothing left to do make room for the new one."""
    asks = Prefetch("asks", Ask.standing().select_related("roll"))
    requests = list(pen.campaign.requests.filter(closed=False).prefetch_related(asks))
    finished = [each.pk for each in requests if not each.harm and not any(ask.is_pending for ask in each.asks.all())]
    if len(requests) - len(finished) >= MAX_OPEN:
        raise Refusal(_("Too many requests are open: the limit is %(limit)s. Close one first.") % {"limit": MAX_OPEN})
    # Not through the pen: only GMs still see them, and a frame for others would be a sign of a secret request.
    Request.objects.filter(pk__in=finished).update(closed=True)


def ask_for(pen: Pen, characters: list[Character], rolled: dict[str, Any] | None = None, **terms: Any) -> Request:
    """`rolled` tells how the harm came about, where dice gave it."""
    if not characters:
        raise Refusal(phrase(_("Choose at least one [character].")))
    _close_finished(pen)
    request = Request.objects.create(campaign=pen.campaign, **terms)
    for ask in Ask.objects.bulk_create(Ask(request=request, character=character) for character in characters):
        pen.touch(*ask.topics(()), Ask.topic_of(ask.character_id))
    names = [character.name for character in characters]
    options = sorted(play_of(pen.campaign.system).options(request))
    pen.event("request", audience=_scope(request), what=request.what, names=names, options=options, **rolled or {})
    return request


def close(pen: Pen, request: Request) -> None:
    if not request.closed:
        pen.store(request, closed=True)
        pen.event("close", logged=False, audience=_scope(request))


def answer_with_power(pen: Pen, ask: Ask, power_id: int, cost: str = "", secret: bool = False, name: str = "") -> None:
    if ask.request.closed or not ask.is_pending:
        raise Refusal(_("This request has already been answered or cancelled."))
    protect(pen, ask, ask.request.what, power_id, cost, secret or ask.request.audience != Audience.PUBLIC, name)


def protect(pen: Pen, row: Ask | Target, what: str, power_id: int, cost: str, secret: bool, name: str = "") -> None:
    """With no id, the power is one that the sheet does not list for this, and `name` may say which."""
    assert row.character
    play, sheet = play_of(pen.campaign.system), Party(pen.campaign).sheet(row.character)
    powers = play.powers(sheet, what)
    power = next((each for each in powers or () if each.pk == power_id), None)
    if powers is None or (power_id and power is None):
        raise Refusal(_("That power does not protect against this."))
    if power:
        play.use_power(pen, sheet, power, cost, secret)
    pen.set(row, power=power.name if power else Ask.UNNAMED_POWER)
    audience = Audience.SECRET if secret else Audience.PUBLIC
    name = power.name if power else name
    pen.event("power", row.character, audience=audience, reader_id=row.character.seat_id, what=what, name=name)


def harm_due(play: Play, ask: Ask) -> int:
    return 0 if ask.power or ask.is_pending or ask.roll is None else play.harm_due(ask.request, ask.roll)


def reckon(play: Play, reckoner: Reckoner, ask: Ask) -> Reckoning:
    """Defences meet what the roll has left of the harm."""
    return reckoner.of_harm(ask.character, harm_due(play, ask), ask.request.damage_kind, ask.request.magic)


def at_worst(reckoner: Reckoner, ask: Ask) -> Reckoning:
    """Defences meet the whole harm, as after a failure."""
    return reckoner.of_harm(ask.character, ask.request.harm, ask.request.damage_kind, ask.request.magic)


def is_spared(reckoner: Reckoner, ask: Ask) -> bool:
    """Say whether even a failure would deal nothing."""
    return bool(ask.request.harm) and not at_worst(reckoner, ask).total


def is_awaited(reckoner: Reckoner, ask: Ask) -> bool:
    """Nobody waits for one who is spared. They may still roll, so that the GM can waive their defences."""
    return ask.is_pending and not is_spared(reckoner, ask)


def apply_harm(pen: Pen, request: Request, waived: Collection[str] = ()) -> None:
    """To those who have answered. The request stays open for the rest."""
    play, asks = play_of(pen.campaign.system), _asks(request)
    due = [ask for ask in asks if not ask.is_pending and not ask.harmed]
    if request.closed or not due or not request.harm:
        raise Refusal(_("No harm is waiting to be applied."))
    reckoner = play.reckoner(pen.campaign)
    dealt = [reckon(play, reckoner, ask).unless(waived) for ask in due]
    for ask, reckoning in zip(due, dealt, strict=True):
        play.harm(pen, ask.character, reckoning.total)
        pen.set(ask, harmed=True)
        if ask.roll:
            pen.set(ask.roll, applied=True)
    if not any(is_awaited(reckoner, ask) for ask in asks):
        pen.set(request, closed=True)
    # The harm is public; that a hidden roll caused it is not.
    public = request.audience == Audience.PUBLIC
    audience = Audience.PUBLIC if public or pen.has_open_moves else Audience.BLIND
    # A player may have kept their own roll secret, and the arithmetic would tell how it went.
    in_the_open = public and all(ask.roll.event.is_public for ask in due if ask.roll)
    details = {"logged": public, **reckonings.for_an_entry(dealt, public=in_the_open)}
    pen.event("harm" if public else "step", audience=audience, what=request.what if public else None, **details)
