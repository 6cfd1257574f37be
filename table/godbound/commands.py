"""What a Godbound GM does: rounds, foes' rolls, awards and the passing of time."""

from typing import Any

from django.utils.translation import gettext as _

from rules import godbound
from sheets.dice import Dice
from sheets.godbound.models import Commitment, Hero
from sheets.godbound.sheet import HeroSheet
from sheets.inputs import Refusal
from sheets.models import Audience, Character, Draft
from sheets.records.journal import Pen
from table import effects, offers, rolls
from table.godbound import dice
from table.godbound.models import Foe
from table.models import Roll
from table.play import Result, die


def roll_scores(pen: Pen, draft: Draft) -> None:
    """Once for each new hero, and in the log for all to see."""
    if draft.rolled:
        return
    roller, shown = Dice(), []
    for _score in godbound.Attribute:
        faces = [roller(6) for _die in range(4)]
        draft.rolled.append(godbound.rolled_score(faces))
        shown += [die(6, face, dropped=place == faces.index(min(faces))) for place, face in enumerate(faces)]
    rolls.record(pen, None, "scores", Result({"dice": shown}))


def _heroes(pen: Pen) -> list[Hero]:
    heroes = Hero.objects.filter(character__campaign=pen.campaign, character__deleted=False, character__retired=False)
    return list(heroes.select_related("character"))


def _spend_fury(pen: Pen, heroes: list[Hero], rounds: int | None = None) -> dict[str, Any]:
    """Some rounds of each Divine Fury, or all. Returns what the entry says of those that end."""
    raging = [hero for hero in heroes if hero.fury_rounds]
    for hero in raging:
        pen.set(hero, fury_rounds=0 if rounds is None else max(0, hero.fury_rounds - rounds))
    names = [hero.character.name for hero in raging if not hero.fury_rounds]
    return {"names": names, "options": ["fury_over"]} if names else {}


def set_round(pen: Pen, number: int) -> None:
    """`number` is the round that the GM was offered, so a second tap skips none. 0 ends the fight."""
    if number == (before := pen.campaign.settings.round):
        return
    heroes, passed = _heroes(pen), max(0, number - max(1, before))
    ended = _spend_fury(pen, heroes, passed if number else None)
    ended["over"] = effects.pass_rounds(pen, passed) if number else effects.end(pen, "rounds")
    pen.set(pen.campaign.settings, round=number)
    for hero in heroes:
        pen.set(hero, acted=False, frayed=False)
    for foe in pen.campaign.foes.filter(saved=False):
        pen.set(foe, acted=False)
    if not number:
        offers.withdraw(pen)
    pen.event("round" if number else "fight_over", number=number or None, **ended)


def _release(pen: Pen, *durations: str) -> None:
    commitments = Commitment.objects.filter(character__campaign=pen.campaign, duration__in=durations)
    for commitment in commitments.select_related("character"):
        pen.set(commitment, deleted=True)


def end_scene(pen: Pen) -> None:
    _release(pen, "scene")
    offers.withdraw(pen)
    pen.event("scene", over=effects.end(pen, "scene"), **_spend_fury(pen, _heroes(pen)))


def new_day(pen: Pen) -> None:
    _release(pen, "scene", "day")
    heroes = _heroes(pen)
    _spend_fury(pen, heroes)
    for hero in heroes:
        pen.step(hero, "hp", hero.max_hp)
    offers.withdraw(pen)
    pen.event("day", over=effects.end(pen, "day"))


def _foe_attack(pen: Pen, foe: Foe, victim: Character | None) -> Result:
    if victim is None:
        raise Refusal(_("Choose whom the foe attacks."))
    target = godbound.attack_target(HeroSheet(victim, {}).ac)
    data, outcome = dice.d20(Dice(), [{"value": foe.attack_bonus}], target)
    if outcome == "success":
        damage = dice.damage(Dice(), foe.dice, straight=foe.straight)
        data |= {"damage": {"total": damage["total"]}, "damage_dice": damage}
    if pen.campaign.settings.round:
        pen.store(foe, acted=True)
    return Result({**data, "against": victim.name}, outcome, victim=victim)


def _morale(foe: Foe) -> Result:
    faces = [Dice()(6), Dice()(6)]
    data: dict[str, Any] = {"dice": [die(6, face) for face in faces], "total": sum(faces), "target": foe.morale}
    return Result(data, "success" if godbound.morale_holds(faces, foe.morale) else "failure")


def roll_for_foe(pen: Pen, foe: Foe, what: str, audience: str, victim: Character | None = None) -> Roll:
    if what == "attack":
        result = _foe_attack(pen, foe, victim)
    else:
        result = _morale(foe) if what == "morale" else Result(*dice.d20(Dice(), [], foe.save_target))
    result.data = dice.for_the_gm({**result.data, "foe": foe.name}, "mods", "target", "damage_dice")
    if what == "attack":
        result.data = dice.for_the_gm(result.data, "total")
    return rolls.record(pen, None, what, result, audience if foe.revealed else Audience.BLIND)
