"""A hero's power: its cost, its attacks and damage, and its targets' saves."""

from typing import Any

from django.utils.translation import gettext as _

from rules import godbound
from sheets.asides import without_asides
from sheets.dice import Dice
from sheets.godbound.commands import keep_at_hand, pay_for, use_gift
from sheets.godbound.models import Gift
from sheets.godbound.sheet import HeroSheet
from sheets.inputs import Refusal
from sheets.models import Audience
from sheets.records.journal import Pen
from table import rolls, sessions
from table.godbound import dice
from table.godbound.commands import in_a_fight
from table.godbound.models import Foe
from table.models import Roll, Target
from table.play import Result, one_target


def chosen_foes(pen: Pen, pks: list[int]) -> list[Foe]:
    foes = list(pen.campaign.foes.filter(pk__in=pks, revealed=True, saved=False, ally=False)) if pks else []
    if len(foes) < len(set(pks)):
        raise Refusal(_("That foe has left the fight. Choose another."))
    return foes


def _any_foe_stands(pen: Pen) -> bool:
    return any(not foe.is_down for foe in pen.campaign.foes.filter(revealed=True, saved=False, ally=False))


def _attacks(sheet: HeroSheet, power: Gift, modifier: int, foes: list[Foe], faces: Dice) -> tuple[dict[str, Any], str]:
    """A d20 for each foe. It succeeds if any hits."""
    mods = [
        {"value": sheet.stats.level, "why": "level"},
        {"value": modifier, "why": power.attribute},
        {"value": sheet.stats.attack_bonus, "why": "bonus"},
    ]
    if not foes:
        return dice.d20(faces, mods, None)
    faces.expect([20] * len(foes))
    made = [dice.d20(faces, mods, godbound.attack_target(foe.armour_class)) for foe in foes]
    hits = [outcome == "success" for _data, outcome in made]
    data = {"dice": [each["dice"][0] for each, _outcome in made], "mods": made[0][0]["mods"], "hits": hits}
    data["gm"] = {"needs": [each["target"] for each, _outcome in made]}
    return data, "success" if any(hits) else "failure"


def _strike(sheet: HeroSheet, power: Gift, foes: list[Foe], faces: Dice) -> Result:
    """The damage is rolled once, for all whom it reaches."""
    modifier = sheet.attributes[power.attribute].modifier if power.attribute else 0
    data, outcome = _attacks(sheet, power, modifier, foes, faces) if power.roll == "attack" else ({}, "")
    total = 0
    if outcome != "failure" or not faces.exhausted:  # With real dice, a miss needs no more faces.
        damage = dice.damage(faces, power.dice, modifier, power.straight, power.times(sheet.stats.level))
        if outcome != "failure":
            data["damage"], total = damage, damage["total"]
    faces.finish()
    defence = Target.Defence.AWAITED if power.resisted_by else ""
    targets = [
        Target(opponent=foe, name=foe.name, due=total * hit, defence=defence if hit else "")
        for foe, hit in zip(foes, data.get("hits", [True] * len(foes)), strict=True)
    ]
    return Result(data, outcome, targets=targets, undoable=True)


def use(pen: Pen, power: Gift, cost: str, secret: bool) -> None:
    """Use one without a roll. The mark of a turn would give a secret use away."""
    if not secret and power.timing in ("action", "smite") and in_a_fight(pen):
        pen.set(power.character.stats, acted=True)
    use_gift(pen, power, cost, secret)


def roll(pen: Pen, power: Gift, cost: str, targets: list[int], faces: Dice, audience: str) -> Roll:
    rolls.ensure_allowed(pen, faces)
    character, foes, public = power.character, chosen_foes(pen, targets), audience == Audience.PUBLIC
    if len(foes) > 1 and not power.several:
        raise one_target()
    if not foes and not character.hidden and _any_foe_stands(pen):  # Its cost and its damage would go to nobody.
        raise Refusal(_("“%(name)s” needs a target. Choose one under “Play”.") % {"name": power.name})
    sessions.arrive(pen, audience)
    paid = pay_for(pen, power, cost, secret=not public)
    sheet = HeroSheet(character)
    result = _strike(sheet, power, foes, faces)
    result.data |= {"name": power.name, "source": power.source, "word": power.word, **paid}
    result.data |= {"text": without_asides(power.text), "typed": faces.typed or None, **dice.harm(power)}
    if power.resisted_by:
        result.data |= {"save": power.resisted_by, "halves": power.halves}
    if public and power.timing not in ("instant", "on_turn") and in_a_fight(pen):
        pen.set(sheet.stats, acted=True)
    if public:
        keep_at_hand(pen, power)
    return rolls.record(pen, character, power.roll, result, audience, reader_id=None if public else character.seat_id)
