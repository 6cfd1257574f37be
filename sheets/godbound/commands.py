"""What a hero does on the sheet: spend and release Essence, rise in fury, take up a weapon, gain a level."""

from collections.abc import Collection
from typing import Any

from django.utils.translation import gettext as _

from rules import godbound
from sheets import asides
from sheets.characters.sheet import SHORT_LIST
from sheets.games.pieces import refuse_what_is_off
from sheets.godbound.creation import usual_weapon
from sheets.godbound.models import Artifact, Commitment, Fact, Gift, Weapon
from sheets.godbound.next_gifts import gifts_for
from sheets.godbound.sheet import FEW_ATTACKS, LAST_USED, HeroSheet
from sheets.godbound.words import FREE
from sheets.inputs import Refusal
from sheets.library.commands import held
from sheets.models import Audience, Character
from sheets.records import rows
from sheets.records.journal import Pen
from sheets.systems import vocabulary
from sheets.terms import phrase


def take_essence(
    pen: Pen,
    character: Character,
    name: str,
    purpose: str,
    duration: str,
    *,
    points: int = 1,
    artifact: Artifact | None = None,
    secret: bool = False,
) -> None:
    """Commit the hero's points, or an artifact's. The caller's event says what for."""
    words = vocabulary(pen.campaign)
    free = artifact.free_essence if artifact else HeroSheet(character, words).free_essence
    if free < points:
        whose = f"{artifact.name} · {words['essence']}" if artifact else words["essence"]
        short = _("%(essence)s: this takes %(points)s, and the free points are %(free)s.")
        message = short if free else _("%(essence)s: no point is free.")
        raise Refusal(message % {"essence": whose, "points": points, "free": free})
    what = {"secret_name": name} if secret else {"name": name, "purpose": purpose}
    terms = {"character": character, "duration": duration, "artifact": artifact.name if artifact else "", **what}
    pen.add(*(Commitment(**terms, follows=place > 0) for place in range(points)))


def _tell(pen: Pen, kind: str, character: Character, secret: bool, **data: Any) -> None:
    audience, reader = (Audience.SECRET, character.seat_id) if secret else (Audience.PUBLIC, None)
    pen.event(kind, character, audience=audience, reader_id=reader, **data)


def commit(pen: Pen, character: Character, name: str, duration: str, secret: bool = False) -> None:
    take_essence(pen, character, name, "other", duration, secret=secret)
    _tell(pen, "commit", character, secret, name=name, duration=duration)


def pay_for(pen: Pen, gift: Gift, cost: str = "", secret: bool = False) -> dict[str, Any]:
    """Its usual cost, unless one is chosen; nothing for a power that is kept in use. Returns what an entry says."""
    cost = cost or gift.costs[0]
    if cost not in gift.costs:
        raise Refusal(_("“%(name)s” has no such cost. It may have just changed.") % {"name": gift.name})
    if cost == FREE or not pen.campaign.pieces["essence"] or (cost == "in_use" and gift.is_in_use):
        return {}
    take_essence(pen, gift.character, gift.name, "gift", cost, points=gift.points, artifact=gift.payer, secret=secret)
    return {"duration": cost, "count": gift.points if gift.points > 1 else None}


def use_gift(pen: Pen, gift: Gift, cost: str = "", secret: bool = False) -> None:
    """A power with no roll."""
    paid = pay_for(pen, gift, cost, secret)
    if not paid and (cost or gift.costs[0]) == "in_use" and pen.campaign.pieces["essence"]:
        raise Refusal(_("“%(name)s” is already in use.") % {"name": gift.name})
    if not secret:
        keep_at_hand(pen, gift)
    kind = "gift" if gift.source == "word" else "use"
    _tell(
        pen, kind, gift.character, secret, name=gift.name, word=gift.word, text=asides.without_asides(gift.text), **paid
    )


def work_miracle(pen: Pen, character: Character, word: str, text: str, secret: bool = False) -> None:
    take_essence(pen, character, word, "miracle", "day", secret=secret)
    _tell(pen, "miracle", character, secret, word=word, duration="day", text=text)


def release(pen: Pen, commitment: Commitment) -> None:
    """With every point that was committed together with it."""
    character = commitment.character
    points = next(use for use in Commitment.together(character.commitments.all()) if commitment in use)
    for point in points:
        pen.set(point, deleted=True)
    data = {"name": commitment.secret_name or commitment.name, "word": commitment.artifact}
    kind, count = ("release", None) if len(points) == 1 else ("release_several", len(points))
    _tell(pen, kind, character, commitment.is_secret, duration=commitment.duration, number=count, **data)


def begin_fury(pen: Pen, character: Character) -> None:
    hero = character.stats
    if not hero.may_rage:
        raise Refusal(phrase(_("[Fury] comes only at 0 [hp], and once a [level].")))
    pen.do(hero, "rage", "fury_level", pen.judge(pen.campaign.settings.turn_of(character)))
    pen.event("fury", character)


def end_fury(pen: Pen, character: Character) -> None:
    if character.stats.fury_rounds:
        pen.do(character.stats, "calm", "fury_rounds", pen.judge(pen.campaign.settings.turn_of(character)))
        pen.event("fury_over" if pen.campaign.settings.round else "fury_ends", character)


def add_weapon(pen: Pen, character: Character, pattern: str) -> None:
    rows.add(pen, usual_weapon(character, pattern))


def note_use(pen: Pen, sheet: HeroSheet, weapon: Weapon) -> None:
    """Bring a veteran's attack to the front. It is only the order of buttons, so no undo takes it back."""
    latest = max(each.last_use for each in sheet.weapons)
    if len(sheet.weapons) > FEW_ATTACKS and not weapon.pinned and not 0 < latest == weapon.last_use:
        pen.store(weapon, last_use=min(latest + 1, weapon.bounds("last_use")[1]))


def keep_at_hand(pen: Pen, gift: Gift) -> None:
    """Do the same for a power of a list that comes folded: the last used stand on Play, among the pinned."""
    if gift.pinned or gift.character.hidden:
        return
    others = [each for each in gift.character.gifts.all() if each != gift]
    used = sorted((each for each in others if each.last_use), key=lambda each: -each.last_use)
    latest = used[0].last_use if used else 0
    if (used or len(others) >= SHORT_LIST) and gift.last_use <= latest:
        pen.store(gift, last_use=min(latest + 1, gift.bounds("last_use")[1]))
        for each in used[LAST_USED - 1 :]:
            pen.store(each, last_use=0)


def _new_gifts(pen: Pen, character: Character, typed: str, picked: Collection[str]) -> list[Gift]:
    entries = list(gifts_for(character, pen.seat).filter(pk__in=picked))
    if len(entries) < len(picked):
        raise Refusal(_("That is no longer in the library."))
    had = held(entries, character)
    gifts = [each.line_for(character) for each in entries if each not in had]
    return [*gifts, Gift(character=character, name=typed)] if typed else gifts


def level_up(
    pen: Pen, character: Character, level: int, fact: str, gift: str = "", picked: Collection[str] = ()
) -> None:
    """`level` is the one that the player was shown, so a stale page cannot add a second."""
    hero = character.stats
    if level != hero.level + 1 or level > godbound.MAX_LEVEL:
        raise Refusal(phrase(_("The [level] is already %(level)s."), level=hero.level))
    pen.do(hero, "level_up", "level", level)
    if fact:
        rows.ensure_room(character.facts.all())
        pen.add(Fact(character=character, name=fact))
    if gifts := _new_gifts(pen, character, gift, picked):
        refuse_what_is_off(pen.campaign, "level_up", {"kind": "gift"})
        rows.ensure_room(character.gifts.all(), len(gifts))
        pen.add(*gifts)
    pen.event("level", character, level=level, text=fact, names=[each.name for each in gifts] or None)
