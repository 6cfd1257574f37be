"""What a roll's targets do about it, heroes and foes alike, and how its harm lands."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from rules import godbound
from sheets.dice import Dice
from sheets.godbound.commands import pay_for, take_essence
from sheets.godbound.models import Gift
from sheets.godbound.sheet import HeroSheet
from sheets.godbound.words import COSTS
from sheets.inputs import Refusal
from sheets.models import Audience
from sheets.models.intents import SPILL
from sheets.records.journal import Pen
from sheets.terms import phrase
from table import reckonings, requests, rolls
from table.godbound import dice, foes
from table.godbound.defences import GodboundReckoner, due, is_spared
from table.godbound.models import Foe
from table.models import Ask, Roll, Target
from table.play import Offer
from table.reckonings import Reckoning


def awaited(roll: Roll) -> list[Target]:
    return [] if roll.voided else [each for each in roll.aimed_at if each.is_awaited]


def _open_roll(target: Target) -> Roll:
    if target.roll is None or target.roll.voided or target.roll.applied or target.power:
        raise Refusal(_("It is too late to answer that roll."))
    return target.roll


def threat_of(roll: Roll) -> str:
    """What a protective power must stand against: a save, an attack or plain damage."""
    return str(roll.event.data.get("save") or roll.event.data["what"])


def protective(sheet: HeroSheet, what: str) -> list[Gift]:
    """List the powers that answer a threat. One that stands in for a single save stops no blow."""
    return [gift for gift in sheet.gifts if gift.protects in (what, "any")]


def _may_be_protected(target: Target) -> bool:
    """Protective powers are on sheets."""
    return bool(target.due and (target.character or (target.opponent and target.opponent.has_a_sheet)))


def _protecting(target: Target, roll: Roll) -> list[Gift]:
    """List the powers with which a character of the GM's may answer."""
    sheet = target.opponent and target.opponent.sheet
    return protective(sheet, threat_of(roll)) if sheet else []


def _protections(target: Target, roll: Roll, on_line: bool) -> list[Offer]:
    """A button for each cost of each such power or, with none, one that costs nothing."""
    plain = Offer(_("Protect: %(name)s") % {"name": target.name}, "shield", "protect_target", target.pk)
    offers = []
    for power in _protecting(target, roll):
        for cost in power.costs:
            label = f"{target.name}: {power.name}" + (f", {COSTS[cost]}" if len(power.costs) > 1 else "")
            offers.append(replace(plain, label=label, power=power.pk, cost=cost))
    return offers or [replace(plain, on_line=on_line)]


def protect(pen: Pen, target: Target, power_id: int, cost: str, secret: bool) -> None:
    roll = _open_roll(target)
    if not _may_be_protected(target):
        raise Refusal(_("No harm is waiting to be applied."))
    if target.character:
        requests.protect(pen, target, threat_of(roll), power_id, cost, secret or not roll.event.is_public)
        return
    power = next((each for each in _protecting(target, roll) if each.pk == power_id), None)
    if power_id and power is None:
        raise Refusal(_("That power does not protect against this."))
    if power and not power.is_in_use:
        pay_for(pen, power, cost, secret=True)
    pen.set(target, power=Ask.UNNAMED_POWER)  # Players read the target, and never a foe's powers.
    name = power.name if power else ""
    pen.event("power", audience=Audience.BLIND, foe=target.name, what=threat_of(roll), name=name)


def roll_save(pen: Pen, target: Target, faces: Dice) -> None:
    terms = _open_roll(target).event.data
    if target.character:
        save = HeroSheet(target.character).saves[terms.get("save", "spirit")]
        needed = save.target - save.penalty
    else:
        needed = target.opponent.save_needs(terms.get("save", "spirit")) if target.opponent else 0
    data, outcome = dice.d20(faces, [], needed)
    left = godbound.harm_after_save(target.due, outcome == "success", terms.get("halves", False))
    pen.store(target, defence=outcome, face=data["total"], needed=needed, due=left)


def defend(pen: Pen, target: Target, faces: Dice) -> None:
    """One target's own save."""
    roll = _open_roll(target)
    if not target.is_awaited:
        raise Refusal(_("No target of this roll is waiting to roll."))
    rolls.ensure_allowed(pen, faces)
    roll_save(pen, target, faces)
    faces.finish()
    pen.event("defence", target.character, logged=False, **roll.scope)


def _ask_to_save(pen: Pen, roll: Roll, target: Target, waived: bool) -> None:
    """The event's `of` keeps the waiver until the damage is applied."""
    pen.store(target, defence=Target.Defence.AWAITED)
    pen.event("defence", target.character, logged=False, of=roll.event.seq if waived else None, **roll.scope)


def waive(pen: Pen, target: Target) -> None:
    """Waive the defences that spared a hero a save, which is then theirs to roll. A second tap does nothing."""
    if is_spared(roll := _open_roll(target), target):
        _ask_to_save(pen, roll, target, waived=True)


def rescue(pen: Pen, target: Target) -> None:
    """A point of Essence for the day turns a failed save."""
    roll = _open_roll(target)
    if target.defence != Target.Defence.FAILURE:
        raise Refusal(_("This roll can no longer be turned into a success."))
    left = godbound.harm_after_save(target.due, True, roll.event.data.get("halves", False))
    pen.set(target, bought=True, defence=Target.Defence.SUCCESS, due=left)
    if target.character:
        take_essence(pen, target.character, "", "save" if roll.event.is_public else "other", "day")
        pen.event("rescue", target.character, what=threat_of(roll), **roll.scope)
    elif foe := target.opponent:
        foes.commit(pen, foe, "day")
        if roll.failed:  # It was the foe's own roll.
            pen.set(roll, bought=True)
        pen.event("rescue", audience=Audience.BLIND, foe=foe.name, what="save")


def offers_on(roll: Roll, words: dict[str, Any]) -> Iterator[Offer]:
    """The GM answers for foes, and for heroes whose players have no phone."""
    for target in () if roll.voided or roll.applied else roll.aimed_at:
        if target.power or target.is_out:
            continue
        failed = target.defence == Target.Defence.FAILURE
        on_line = len(roll.aimed_at) > 1 and bool(target.face or "strikes" in roll.event.data)
        if failed and (target.opponent is None or target.opponent.max_essence) and roll.campaign.pieces["essence"]:
            label = phrase(_("Commit [essence] and succeed"))
            yield Offer(f"{target.name}: {label}", "flame", "rescue_target", target.pk, on_line=on_line)
        if is_spared(roll, target):
            label = _("Waive defences")
            yield Offer(f"{target.name}: {label}", "dices", "waive_target", target.pk)
        elif _may_be_protected(target):
            yield from _protections(target, roll, on_line)


def _wound(pen: Pen, roll: Roll, foe: Foe, damage: int) -> None:
    """The roll keeps what is left over, unless it struck several and so has already spread."""
    leftover = foe.stats.beyond(foe.stats.health, -damage)
    pen.step(foe.stats, foe.stats.health, -damage)
    if len(roll.aimed_at) <= 1:
        pen.change(roll, "leftover", leftover, SPILL)


def _show_on(pen: Pen, roll: Roll, dealt: list[Reckoning]) -> None:
    """The roll's own entry tells what the hit showed of a foe, as only GMs read the entry that deals it."""
    if seen := reckonings.stored(each.as_seen() for each in dealt if not each.is_open):
        pen.set(roll, reckonings=[*roll.reckonings, *seen])


def apply(pen: Pen, roll: Roll, waived: Collection[str] = ()) -> None:
    targets, reckoner = due(roll), GodboundReckoner(pen.campaign)
    spared = [each for each in targets if is_spared(roll, each)]
    if exposed := [each for each in spared if reckoner.of_target(roll, each).unless(waived).total]:
        for target in exposed:  # The defence that made the save needless is gone, or waived.
            _ask_to_save(pen, roll, target, reckoner.of_target(roll, target).key in waived)
        return
    dealt = [reckoner.of_target(roll, target).unless(waived) for target in targets]
    pen.set(roll, applied=True)
    for target, reckoning in zip(targets, dealt, strict=True):
        if target.pk:
            pen.set(target, applied=True)
        if target.opponent:
            _wound(pen, roll, target.opponent, reckoning.total)
        elif target.character:
            pen.step(target.character.stats, "hp", -reckoning.total)
    _show_on(pen, roll, dealt)
    # Only GMs may read what comes off a foe.
    details = {"logged": False, **reckonings.for_an_entry(dealt, public=False)}
    told = reckonings.for_an_entry(each for each in dealt if each.is_open) if roll.event.is_public else {}
    if all_open := roll.event.is_public and all(each.is_open for each in dealt):
        details.pop("gm", None)
    audience = Audience.PUBLIC if all_open or told or pen.has_open_moves else Audience.BLIND
    pen.event("step", targets[0].character if len(targets) == 1 else None, audience=audience, **details | told)


def in_reach(roll: Roll, others: list[Foe]) -> list[Foe]:
    """Those who may take what a roll has left over."""
    slain, hero = roll.aimed_at[0].opponent if roll.aimed_at else roll.foe, roll.event.character
    if slain is None or slain.ally or not roll.leftover:
        return []
    data = roll.event.data
    fray = hero.stats.level if hero and data["what"] == "fray" else data.get("gm", {}).get("reach")  # Its level.
    others = [foe for foe in others if not fray or godbound.fray_reaches(fray, foe.own_hit_dice)]
    others = [foe for foe in others if foe.is_shown and not (foe.is_down or foe.ally)]
    return [foe for foe in others if godbound.overflow_reaches(slain.armour_class, foe.armour_class)]


def overflow(pen: Pen, roll: Roll, foe: Foe, waive: bool = False) -> None:
    """What is left over meets the next foe's own defences."""
    if not roll.leftover:
        raise Refusal(_("No damage is left over."))
    if not in_reach(roll, [foe]):
        raise Refusal(_("“%(name)s” is out of reach of the damage left over.") % {"name": foe.name})
    dealt = replace(GodboundReckoner(pen.campaign).of_hits(roll, foe, foe.name, [roll.leftover]), waived=waive)
    _wound(pen, roll, foe, dealt.total)
    _show_on(pen, roll, [dealt])
    pen.event("step", audience=Audience.BLIND, **reckonings.for_an_entry([dealt]))
