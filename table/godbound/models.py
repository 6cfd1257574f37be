from collections.abc import Collection, Iterable, Mapping
from copy import copy
from typing import Any, Self

from django.db import models
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules import godbound
from sheets import asides, inputs
from sheets.godbound.defences import Guard
from sheets.godbound.models.defences import Defences, Woundable
from sheets.godbound.models.shared_fields import Harmful, Power
from sheets.godbound.sheet import HeroSheet
from sheets.inputs import Refusal
from sheets.models import PAGE, Campaign, Character, ListRow, Row, Seat
from sheets.models.base import Number, line, text
from sheets.models.intents import Excess, Values
from sheets.terms import phrase, phrase_lazy
from table.godbound.sheet_attacks import SheetAttack, attacks_of
from table.models import Opponent, Roll, Squad
from table.models.effects import OpponentEffect

MOBS = {"small": _("small mob"), "large": _("large mob"), "vast": _("vast mob")}


class Foe(Opponent, Harmful, Defences, Woundable):
    """Anyone whom the GM runs in a fight. With a `character` it is only a place there: the numbers are the sheet's."""

    only_in = "godbound"
    health = "hit_dice_left"
    file_key = "foes"
    public_through = ("hit_dice_left", "mob", "member_hit_dice", "ally")
    numbers = (
        *("ac", "hit_dice", "attack_bonus", "dice", "straight", "save_target", "morale"),
        *("actions", "attacks_each", "essence", "mob"),
    )
    editable = (
        *("name", "revealed", "hit_dice_left", "acted", "group", *numbers),
        *("member_hit_dice", "scene_essence", "day_essence", "tactics", "text"),
        *("ally", "spare_hp", *Harmful.HARM, *Defences.DEFENCES),
    )
    in_a_fight = ("revealed", "hit_dice_left", "acted", "ally", "scene_essence", "day_essence")
    editor = "table/godbound/_foe_editor.html"
    lists = ("foeattacks", "foepowers")
    counters = ("hit_dice",)
    logged = ("hit_dice_left", "spare_hp")
    limited = ("deleted", "essence", "scene_essence", "day_essence")
    moments = ("round", "fight_over", "scene", "day")

    character = models.ForeignKey(Character, models.CASCADE, null=True, blank=True, related_name="foes")
    ally = models.BooleanField(_("on the party's side"), default=False)
    ac = Number(_("AC"), low=-20, high=20, default=7)
    hit_dice = Number(_("hit dice"), low=1, high=999)
    hit_dice_left = Number(_("hit dice left"), low=0, high=999, default=1)
    most_spare_hp = Number(low=0, high=9999, help_text="That any wound has found. A fresh copy has as many.")
    attack_bonus = Number(_("attack bonus"), low=-20, high=99, default=1)
    dice = line(_("damage dice"), blank=False, default="1d6", validators=[inputs.validate_damage_dice])
    straight = models.BooleanField(_("straight damage"), default=False)
    save_target = Number(_("Save"), low=1, high=20, default=15)
    morale = Number(phrase_lazy("[Morale]"), low=2, high=12, default=8)
    acted = models.BooleanField(_("has acted"), default=False)
    actions = Number(_("actions"), low=1, high=20)
    attacks_each = Number(_("attacks in an action"), low=0, high=100, default=1)
    essence = Number(phrase_lazy("[Essence]"), low=0, high=999)
    tactics = text(_("tactics, one a line"))
    # A mob's hit dice and attacks are the whole mob's.
    mob = models.CharField(_("mob"), max_length=10, choices=MOBS, blank=True)
    member_hit_dice = Number(_("a member's hit dice"), low=1, high=999)
    actions_spent = Number(_("actions spent"), low=0, high=20)
    scene_essence = Number(_("committed for the scene"), low=0, high=999)
    day_essence = Number(_("committed for the day"), low=0, high=999)

    _was_standing = False  # When it was read.

    class Meta(Opponent.Meta):
        app_label = "table"  # Where it has been stored since the first release.
        verbose_name = _("foe")

    @classmethod
    def from_db(cls, *args: Any, **kwargs: Any) -> Self:
        foe = super().from_db(*args, **kwargs)
        foe._was_standing = bool(vars(foe).get("hit_dice_left"))
        return foe

    @classmethod
    def seen_from(cls, campaign: Campaign, seat: Seat | None) -> models.QuerySet[Any]:
        rows = super().seen_from(campaign, seat)
        return rows.prefetch_related("foeattacks") if seat and seat.is_gm else rows

    @classmethod
    def may_stand_for(cls, character: Character) -> bool:
        return character.hidden or character.is_ready_made

    @classmethod
    def load_sheets(cls, rows: list[Self], party: Any) -> None:
        for foe in rows:
            if character := foe.character_id and party.find(foe.character_id):
                foe.character, foe.sheet = character, party.sheet_of(character)

    @cached_property
    def sheet(self) -> HeroSheet | None:
        return HeroSheet(self.character) if self.character else None

    @property
    def has_a_sheet(self) -> bool:
        return self.character_id is not None

    @property
    def stats(self) -> Any:
        """The row that has its turn and its wounds."""
        return self.character.stats if self.character else self

    @property
    def is_down(self) -> bool:
        return not getattr(self.stats, self.stats.health)

    @property
    def is_ally(self) -> bool:
        return self.ally

    @property
    def armour_class(self) -> int:
        return self.sheet.ac if self.sheet else self.ac

    def save_needs(self, save: str) -> int:
        """Give the face that makes this save. Without a sheet, it has one number for all three."""
        return self.sheet.saves[save].target - self.sheet.saves[save].penalty if self.sheet else self.save_target

    def editor_template(self) -> list[str]:
        return ["table/godbound/_fighter.html"] if self.character_id else super().editor_template()

    def preload(self, seat: Any) -> None:
        models.prefetch_related_objects([self], "foeattacks", "foepowers")
        if self.sheet:
            self.sheet.load("weapons", "gifts", "words", "artifacts")
            for artifact in self.sheet.artifacts:
                artifact.preload(seat)

    @property
    def own_hit_dice(self) -> int:
        """One creature's, even in a mob. A character has one for each level."""
        return self.sheet.stats.level if self.sheet else self.member_hit_dice if self.mob else self.hit_dice

    @property
    def level(self) -> int:
        """For a power whose dice go by level."""
        return min(self.own_hit_dice, godbound.MAX_LEVEL)

    @property
    def actions_left(self) -> int:
        """Unticking "has acted" gives a whole turn back."""
        return 0 if self.stats.acted else max(0, self.actions - self.actions_spent) or self.actions

    @property
    def plain_attack(self) -> Values:
        return {name: getattr(self, name) for name in ("dice", "straight", *Harmful.HARM)}

    @property
    def attacks(self) -> "list[FoeAttack] | list[SheetAttack]":
        if self.sheet:
            return attacks_of(self.sheet)
        return list(self.foeattacks.all()) or [FoeAttack(foe=self, **self.plain_attack)]

    @property
    def attacks_a_turn(self) -> int:
        return self.actions * self.attacks_each

    @property
    def committed(self) -> int:
        in_use: int = sum(power.points for power in self.foepowers.all() if power.is_in_use)
        return self.scene_essence + self.day_essence + in_use

    @property
    def free_essence(self) -> int:
        return self.sheet.free_essence if self.sheet else max(0, self.essence - self.committed)

    @property
    def max_essence(self) -> int:
        return self.sheet.max_essence if self.sheet else self.essence

    @property
    def defences(self) -> Guard:
        return self.sheet.defences if self.sheet else Guard.of([self, *self.foepowers.all()])

    def waiting_hits(self) -> set[str]:
        return set() if self.saved else Roll.open_at(self.campaign_id, [self.pk])

    @property
    def tactic_list(self) -> list[str]:
        return [each.strip() for each in asides.without_asides(self.tactics).splitlines() if each.strip()]

    def _resized(self, hit_dice: int, attacks: int) -> dict[str, int]:
        """Its numbers at its present size, from one creature's."""
        if not self.mob:
            return {"hit_dice": hit_dice, "attacks_each": attacks}
        return {
            "member_hit_dice": hit_dice,
            "hit_dice": min(999, godbound.mob_hit_dice(hit_dice, self.mob)),
            "attacks_each": min(100, godbound.mob_attacks(attacks, self.mob)),
        }

    def complete(self) -> None:
        vars(self).update(self._resized(self.hit_dice, self.attacks_each))

    def follow(self, given: Collection[str]) -> None:
        """A mob's numbers are one creature's, unless both its own hit dice and a member's are given."""
        if self.mob and "hit_dice" not in given:
            self.hit_dice = self.member_hit_dice
        if not {"hit_dice", "member_hit_dice"}.issubset(given):
            self.complete()
        self.refresh()

    def refresh(self) -> None:
        self.hit_dice_left, self.acted, self.ally = self.hit_dice, False, False
        self.actions_spent = self.scene_essence = self.day_essence = 0
        self.spare_hp, self.most_spare_hp = max(self.spare_hp, self.most_spare_hp), 0

    def to_step(self, field: str, by: int) -> Values | None:
        values = super().to_step(field, by) or {}
        if field == self.health and "spare_hp" in values:
            values["most_spare_hp"] = max(self.most_spare_hp, self.spare_hp)
        return values

    def mend(self) -> None:
        if self.character and (self.saved or self.character.deleted or not self.character.hidden):
            self.deleted = True

    def vet(self, before: Self) -> None:
        changed = {name for name in (*self.editable, "picture_id") if getattr(self, name) != getattr(before, name)}
        if self.character_id and changed - {"revealed", "ally"}:
            raise Refusal(gettext("“%(name)s” fights from a sheet. Change that there.") % {"name": before.name})

    def bounds(self, field: str) -> tuple[int, int]:
        return (0, self.hit_dice) if field == "hit_dice_left" else super().bounds(field)

    def to_act(self, field: str, actions: int) -> Values | None:
        """Spend actions. One that has acted gets them from the GM for nothing."""
        left = max(0, self.actions_left - actions)
        return {} if self.acted else {"actions_spent": self.actions - left, "acted": not left}

    def passing(self, moment: str, data: Mapping[str, Any]) -> Values:
        if self.saved:
            return {}
        if moment in ("scene", "day"):
            return {"scene_essence": 0, f"{moment}_essence": 0}
        leaves = {"deleted": True} if moment == "fight_over" and self.is_down else {}
        return {"acted": False, "actions_spent": 0, **leaves}

    @classmethod
    def excesses(cls, pks: list[int]) -> Iterable[Excess]:
        for foe in cls.everything.filter(pk__in=pks).select_related("character").prefetch_related("foepowers"):
            name = {"name": foe.name}
            message = gettext("%(name)s: more would be committed than there is.") % name
            yield Excess(foe.committed - foe.essence, message, [foe, *foe.foepowers.all()])
            if foe.character and not foe.deleted:
                places = list(foe.character.foes.all())
                yield Excess(len(places) - 1, gettext("“%(name)s” is already in the fight.") % name, places)
                message = phrase(gettext("“%(name)s” is no longer the [gm]'s alone, and cannot fight."), **name)
                yield Excess(foe.character.deleted or not foe.character.hidden, message)

    def knock_on(self, before: Self) -> list[tuple[Row, dict[str, Any]]]:
        wounds = before.hit_dice - self.hit_dice_left
        follows: list[tuple[Row, dict[str, Any]]] = [(self, {"hit_dice_left": self.hit_dice - wounds})]
        if self.mob != before.mob or (self.mob and self.member_hit_dice != before.member_hit_dice):
            times = godbound.mob_attacks(1, before.mob) if before.mob else 1
            size = self._resized(self.member_hit_dice if before.mob else self.hit_dice, -(-self.attacks_each // times))
            # On a copy, as a new size starts from the numbers as they are now, whatever they have passed through.
            follows.append((copy(self), {**size, "hit_dice_left": size["hit_dice"] - wounds}))
        return follows

    def has_turned(self, changed: Collection[str]) -> bool:
        still_stands = self._was_standing and self.hit_dice_left
        return super().has_turned(changed) and ("deleted" in changed or not still_stands)

    def topics(self, changed: Collection[str]) -> set[str]:
        if set(changed) == {"hit_dice_left"} and self._was_standing and not self.is_down and not self.saved:
            return {f"counter:{self.pk}"}
        topics = super().topics(changed) | (self.waiting_hits() if self.moves_defences(changed) else set())
        # A GM's attack buttons have the chance to hit it.
        return topics | ({f"{PAGE}:gm"} if "ac" in changed and self.is_shown else set())


class FoeEffect(OpponentEffect):
    only_in = "godbound"

    opponent = models.ForeignKey(Foe, models.CASCADE, related_name="effects")


class FoeSquad(Squad):
    only_in = "godbound"

    opponent = models.ForeignKey(Foe, models.CASCADE, related_name="+")

    class Meta(Squad.Meta):
        app_label = "table"
        verbose_name = _("foe")


class OfFoe(ListRow):
    """One of a foe's lists. Players never get any of it."""

    only_in = "godbound"
    campaign_path = "foe__campaign"
    loaded_with = ("foe",)

    foe = models.ForeignKey(Foe, models.CASCADE, related_name="%(class)ss")
    name = line(_("name"), blank=False)

    class Meta(ListRow.Meta):
        abstract = True
        app_label = "table"

    def topics(self, changed: Collection[str]) -> set[str]:
        return self.foe.topics(())

    def copy_for(self, foe: Foe) -> Self:
        kept = {name: getattr(self, name) for name in self.editable if name != "is_in_use"}
        return type(self)(foe=foe, **kept)


class FoeAttack(OfFoe, Harmful):
    """A foe with none of these attacks with its own `attack_bonus` and `dice`."""

    file_key = "attacks"
    editable = ("name", "hit_bonus", "dice", "straight", "always_hits", "text", *Harmful.HARM)
    editor = "table/godbound/_foe_attack_editor.html"

    hit_bonus = Number(_("attack bonus"), low=-99, high=99, help_text="Added to the foe's.")
    dice = line(_("damage dice"), blank=False, default="1d6", validators=[inputs.validate_damage_dice])
    straight = models.BooleanField(_("straight damage"), default=False)
    always_hits = models.BooleanField(_("needs no attack roll"), default=False)
    text = text(_("text"))

    modifier = 0  # Its dice hold all that is added to them.

    class Meta(OfFoe.Meta):
        verbose_name = _("attack")

    @property
    def bonus(self) -> int:
        return self.foe.attack_bonus + self.hit_bonus


class FoePower(OfFoe, Power):
    file_key = "powers"
    editable = ("name", "is_in_use", *Power.OWN)
    editor = "table/godbound/_foe_power_editor.html"
    limited = ("deleted", "is_in_use")

    is_in_use = models.BooleanField(_("in use"), default=False)

    class Meta(OfFoe.Meta):
        verbose_name = _("power")

    def topics(self, changed: Collection[str]) -> set[str]:
        return super().topics(changed) | (self.foe.waiting_hits() if self.moves_defences(changed) else set())

    @classmethod
    def excesses(cls, pks: list[int]) -> Iterable[Excess]:
        return Foe.excesses(list(cls.everything.filter(pk__in=pks).values_list("foe", flat=True)))
