"""What heroes' and foes' defences make of the damage that is on its way to them."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from sheets.games.pieces import switched_off
from sheets.godbound.defences import Guard
from sheets.godbound.models import Gift, Hero, Word
from sheets.godbound.models.defences import Defences
from sheets.models import Character
from table.godbound.models import Foe, FoePower
from table.models import Roll, Target
from table.reckonings import Reckoner, Reckoning


def due(roll: Roll) -> list[Target]:
    """Nothing lands until every save is in. A roll that names its one target itself may have no row for it."""
    if roll.voided or roll.applied or any(each.is_awaited for each in roll.aimed_at):
        return []
    targets, data = roll.aimed_at, roll.event.data
    if not targets and (roll.foe_id or roll.victim_id):
        total, name = data.get("damage", {}).get("total", 0), data.get("against", "")
        targets = [Target(opponent_id=roll.foe_id, character_id=roll.victim_id, name=name, due=total)]
    return [target for target in targets if target.is_ready]


def is_spared(roll: Roll, target: Target) -> bool:
    """Say whether a hero was asked no save, as a failure would not have harmed them."""
    return bool(target.pk and target.character_id and target.due and "save" in roll.event.data and not target.defence)


def _hits(roll: Roll, target: Target) -> list[int]:
    """Split what is due into the attacks that dealt it, as defences meet each on its own."""
    strikes = dict(zip((each.pk for each in roll.aimed_at), roll.event.data.get("strikes", ()), strict=False))
    parts: list[int] = strikes.get(target.pk, {}).get("parts", [])
    return [each for each in parts if each] if sum(parts) == target.due else [target.due]


def _guards(*holders: tuple[QuerySet[Any], str]) -> dict[int, Guard]:
    """Add up, in one query, the rows that give any defence. Each list comes with the field of whom it defends."""
    first, *rest = (
        rows.exclude(Defences.NONE).order_by().values_list(owner, *Defences.DEFENCES, named=True)
        for rows, owner in holders
    )
    held = defaultdict(list)
    for row in sorted(first.union(*rest, all=True)):
        held[row[0]].append(row)
    return {owner: Guard.of(rows) for owner, rows in held.items()}


class GodboundReckoner(Reckoner):
    @cached_property
    def heroes(self) -> dict[int, Guard]:
        """By character."""
        kinds = [model for model in (Hero, Word, Gift) if not switched_off(self.campaign, model.kind_name())]
        return _guards(*((model.objects.filter(character__campaign=self.campaign), "character") for model in kinds))

    @cached_property
    def foes(self) -> dict[int, Guard]:
        fighting = Foe.everything.filter(campaign=self.campaign, saved=False)
        guards = _guards((fighting, "id"), (FoePower.objects.filter(foe__in=fighting), "foe"))
        places = fighting.filter(character__in=self.heroes).values_list("pk", "character")
        return guards | {pk: self.heroes[character] for pk, character in places}

    def reckon(self, bearer: Character | Foe, who: str, hits: list[int], kind: str, magic: bool) -> Reckoning:
        steps, reduction = Counter[str](), 0
        for hit in filter(None, hits):
            guard = (self.foes if isinstance(bearer, Foe) else self.heroes).get(bearer.pk, Guard())
            steps.update(own := guard.steps(hit, kind, magic))
            if "reduced" in own:
                *_earlier, before, after = hit, *own.values()
                reduction = max(reduction, before - after)
        met = {what: total for what, total in steps.items() if what != "reduced" or reduction}
        return Reckoning(bearer, who, hits, kind, met, reduction)

    def of_harm(self, character: Character, amount: int, kind: str = "", magic: bool = False) -> Reckoning:
        return self.reckon(character, character.name, [amount], kind, magic)

    def of_hits(self, roll: Roll, bearer: Character | Foe, who: str, hits: list[int]) -> Reckoning:
        data = roll.event.data
        return self.reckon(bearer, who, hits, data.get("damage_kind", ""), data.get("magic", False))

    def of_target(self, roll: Roll, target: Target) -> Reckoning:
        # A roll's lone target is not read for its arithmetic, as a log may hold thirty such rolls.
        if target.pk:
            bearer = target.opponent or target.character
        else:
            bearer = Foe(pk=target.opponent_id) if target.opponent_id else roll.victim
        assert bearer
        dealt = self.of_hits(roll, bearer, target.name, _hits(roll, target))
        if target.character_id and target.defence and dealt.steps and not dealt.total:  # So why is there a save?
            later = self.campaign.events.filter(seq__gt=roll.event.seq, character=target.character_id)
            return replace(dealt, waived=later.filter(kind="defence", data__of=roll.event.seq).exists())
        return replace(dealt, needs_a_save=is_spared(roll, target))

    def of_roll(self, roll: Roll) -> list[Reckoning]:
        return [self.of_target(roll, target) for target in due(roll)]
