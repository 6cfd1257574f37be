"""A foe's turn: its actions buy sequences of attacks, or powers. A tap makes one entry, for all its victims."""

import random
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any

from django.utils.translation import gettext as _

from rules import godbound
from sheets.asides import without_asides
from sheets.dice import Dice
from sheets.godbound.commands import pay_for
from sheets.godbound.models import Gift
from sheets.godbound.sheet import HeroSheet
from sheets.godbound.words import FREE
from sheets.inputs import Refusal
from sheets.models import Audience, Character
from sheets.records.journal import Pen
from sheets.terms import phrase
from table.godbound import dice, foes
from table.godbound.bands import Band
from table.godbound.commands import in_a_fight
from table.godbound.defences import GodboundReckoner
from table.godbound.models import Foe, FoeAttack, FoePower
from table.godbound.sheet_attacks import SheetAttack, fray_of
from table.models import Roll, Target
from table.play import Result, die, one_target, unknown_roll

MAX_ATTACKS = 200  # In one entry.

Victim = Character | Foe  # A foe strikes heroes and allies, and an ally foes.
Attack = FoeAttack | SheetAttack


@dataclass(frozen=True)
class Plan:
    victims: list[Victim]
    attack: int = 0  # Otherwise each foe's first.
    actions: int = 0  # Otherwise all that each has left.
    at_each: bool = False  # Every victim gets all the attacks, in place of a share.


@dataclass
class Strikes:
    """All that one victim gets."""

    victim: Victim
    count: int = 0
    hits: int = 0
    total: int = 0
    parts: list[int] = field(default_factory=list)  # Each hit's damage.
    d20s: list[dict[str, Any]] = field(default_factory=list)
    bonuses: set[int] = field(default_factory=set)
    misses: list[int] = field(default_factory=list)  # Places among the d20s.
    damage_dice: list[dict[str, Any]] = field(default_factory=list)

    def __post_init__(self) -> None:
        ac = self.victim.armour_class if isinstance(self.victim, Foe) else HeroSheet(self.victim).ac
        self.needs = godbound.attack_target(ac)

    def target(self) -> Target:
        whom = "opponent" if isinstance(self.victim, Foe) else "character"
        return Target(**{whom: self.victim}, name=self.victim.name, due=self.total)

    def lands(self, bonus: int | None) -> bool:
        """One more attack. With no bonus, it needs no roll."""
        self.count += 1
        if bonus is None:
            return True
        self.d20s.append(die(20, face := Dice()(20)))
        self.bonuses.add(bonus)
        if not (hit := godbound.succeeds(face, self.needs, bonus)):
            self.misses.append(len(self.d20s) - 1)
        return hit

    def deal(self, damage: dict[str, Any]) -> None:
        self.hits += 1
        self.total += damage["total"]
        self.parts.append(damage["total"])
        self.damage_dice += damage.get("dice", ())

    def told(self, *, gm: bool) -> dict[str, Any]:
        told: dict[str, Any] = {"count": self.count, "hits": self.hits, "total": self.total}
        if self.hits > 1:
            told["parts"] = self.parts
        if self.d20s:
            told["dice"] = self.d20s
            told |= {"bonuses": sorted(self.bonuses), "target": self.needs, "misses": self.misses} if gm else {}
        return told | ({"damage_dice": self.damage_dice[:MAX_ATTACKS]} if gm and self.damage_dice else {})


def is_in_the_fight(character: Character) -> bool:
    return bool(character.stats.hp) and not (character.seat and character.seat.away)


def _ensure_chosen(foe: Foe, victims: list[Victim]) -> None:
    if not victims:
        raise Refusal(_("Choose whom the ally attacks.") if foe.ally else _("Choose whom the foe attacks."))


def _act(pen: Pen, foe: Foe, actions: int) -> None:
    if foe.character_id:
        pen.set(foe.stats, acted=True)
    else:
        pen.do(foe, "act", "actions_spent", actions)


def _result(made: list[Strikes], secrets: dict[str, Any], save: str = "") -> Result:
    targets = [each.target() for each in made]
    for target in targets:
        target.defence = Target.Defence.AWAITED if save and target.due else ""
    secrets = {key: value for key, value in secrets.items() if value}
    data = {
        "dice": [d20 for each in made for d20 in each.d20s] or None,
        "against": made[0].victim.name if len(made) == 1 else None,
        "damage": {"total": sum(each.total for each in made)} if any(each.hits for each in made) else None,
        "strikes": [each.told(gm=False) for each in made],
        "gm": {**secrets, "strikes": [each.told(gm=True) for each in made]},
    }
    victim = targets[0].character if len(made) == 1 else None
    return Result(data, "success" if data["damage"] else "failure", victim=victim, targets=targets, undoable=True)


def _chosen_attack(foe: Foe, pk: int) -> Attack:
    chosen = next((each for each in foe.attacks if pk in (0, each.pk)), None)
    if chosen is None:
        raise Refusal(_("This foe has no such attack. It may have just changed."))
    return chosen


def _pairs(attacks: list[Attack], plan: Plan) -> list[tuple[Attack, Victim]]:
    """The attacks go round the victims. Where there are too few for all, chance picks who gets one."""
    if plan.at_each:
        return [(each, victim) for victim in plan.victims for each in attacks]
    places = sorted(random.sample(range(len(plan.victims)), min(len(attacks), len(plan.victims))))
    return list(zip(attacks, cycle(plan.victims[place] for place in places)))


def attack(pen: Pen, band: Band, plan: Plan, audience: str) -> Roll:
    _ensure_chosen(band.foes[0], plan.victims)
    attackers, attacks = band.attackers, list[Attack]()
    fighting = in_a_fight(pen)
    for foe in attackers:
        actions = min(plan.actions or foe.actions, foe.actions_left) or 1
        attacks += [_chosen_attack(foe, plan.attack)] * actions * foe.attacks_each
        if fighting:
            _act(pen, foe, actions)
    pairs, made = _pairs(attacks, plan), dict[Victim, Strikes]()
    if not 0 < len(pairs) <= MAX_ATTACKS:
        message = _("That makes %(count)s attacks, and one roll takes from 1 to %(limit)s.")
        raise Refusal(message % {"count": len(pairs), "limit": MAX_ATTACKS})
    for each, victim in pairs:
        strikes = made[victim] = made.get(victim) or Strikes(victim)
        if strikes.lands(None if each.always_hits else each.bonus):
            strikes.deal(dice.damage(Dice(), each.dice, each.modifier, each.straight))
    result = _result(list(made.values()), {"name": attacks[0].name, "text": without_asides(attacks[0].text)})
    result.data |= dice.harm(attacks[0])
    return foes.record(pen, band, attackers, "attack", result, audience)


def fray(pen: Pen, foe: Foe, victims: list[Victim], audience: str) -> Roll:
    """Roll a character's Fray die, which is free once a round. A hero's hit dice are their level."""
    if foe.sheet is None:
        raise unknown_roll()
    _ensure_chosen(foe, victims)
    if len(victims) > 1:
        raise one_target()
    victim, hero, blow = victims[0], foe.stats, fray_of(foe.sheet)
    if not godbound.fray_reaches(hero.level, victim.own_hit_dice if isinstance(victim, Foe) else victim.stats.level):
        raise Refusal(phrase(_("The [fray] cannot harm “%(foe)s”: its hit dice exceed this [level]."), foe=victim.name))
    if in_a_fight(pen):
        if hero.frayed:
            raise Refusal(phrase(_("The [fray] has been used this round.")))
        pen.do(hero, "fray", "frayed")
    strikes = Strikes(victim)
    strikes.lands(None)
    strikes.deal(dice.damage(Dice(), blow.dice))
    result = _result([strikes], {"name": str(blow.name), "reach": hero.level})
    return foes.record(pen, Band(foe.name, [foe]), [foe], "attack", result, audience)


def _pay_for(pen: Pen, power: FoePower | Gift, cost: str) -> dict[str, Any]:
    """As for a hero's power. Returns what the entry says."""
    cost = cost or power.costs[0]
    if cost not in power.costs:
        raise Refusal(_("“%(name)s” has no such cost. It may have just changed.") % {"name": power.name})
    if cost == "in_use" and power.is_in_use and not power.roll:
        raise Refusal(_("“%(name)s” is already in use.") % {"name": power.name})
    if isinstance(power, Gift):
        return pay_for(pen, power, cost, secret=True)  # The sheet's history may be opened to players one day.
    if cost == FREE or (cost == "in_use" and power.is_in_use):
        return {}
    foes.ensure_essence(pen, power.foe, power.points)
    if cost == "in_use":
        pen.set(power, is_in_use=True)
    else:
        pen.step(power.foe, f"{cost}_essence", power.points)
    return {"duration": cost, "count": power.points if power.points > 1 else None}


def _spare_the_immune(pen: Pen, targets: list[Target], power: FoePower | Gift) -> None:
    """Ask no save of a hero whom a failure would not harm. A foe still rolls, or players would learn its defences."""
    reckoner = GodboundReckoner(pen.campaign)
    for target in targets:
        hero = target.character
        if hero and not reckoner.of_harm(hero, target.due, power.damage_kind, power.magic).total:
            target.defence = ""


def use_power(pen: Pen, power: FoePower | Gift, cost: str, victims: list[Victim], audience: str) -> None:
    """One that does not roll is the GM's to narrate. One that does rolls its damage once for all."""
    foe = power.character.foes.get() if isinstance(power, Gift) else power.foe
    secrets = {"name": power.name, "text": without_asides(power.text), **_pay_for(pen, power, cost)}
    if power.timing not in ("constant", "instant", "on_turn") and in_a_fight(pen):
        _act(pen, foe, 1)
    if not power.roll:
        readers = Audience.BLIND if audience == Audience.PUBLIC else Audience.SECRET  # Which says it is not narrated.
        pen.event("foe_power", audience=readers, foe=foe.name, **secrets)
        return
    _ensure_chosen(foe, victims)
    if len(victims) > 1 and not power.several:
        raise one_target()
    made = [Strikes(victim) for victim in victims]
    modifier = foe.sheet.attributes[power.attribute].modifier if foe.sheet and power.attribute else 0
    bonus = foe.stats.attack_bonus + (foe.level + modifier if foe.sheet else 0)
    if reached := [each for each in made if each.lands(bonus if power.roll == "attack" else None)]:
        damage = dice.damage(Dice(), power.dice, modifier, power.straight, power.times(foe.level))
        for each in reached:
            each.deal(damage)
    result = _result(made, secrets, power.resisted_by)
    result.data |= {"by_power": True, **dice.harm(power)}
    if power.resisted_by:
        result.data |= {"save": power.resisted_by, "halves": power.halves}
        _spare_the_immune(pen, result.targets, power)
    foes.record(pen, Band(foe.name, [foe]), [foe], power.roll, result, audience)
