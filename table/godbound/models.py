from collections.abc import Collection
from typing import Any, Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from sheets import inputs
from sheets.godbound.models.shared_fields import Power
from sheets.models import ListRow, Row
from sheets.models.base import Number, line, text
from table.models import Opponent, Squad

MOBS = {"small": _("small mob"), "large": _("large mob"), "vast": _("vast mob")}


class Foe(Opponent):
    only_in = "godbound"
    file_key = "foes"
    public_through = ("hit_dice_left",)
    numbers = ("ac", "hit_dice", "attack_bonus", "dice", "straight", "save_target", "morale")
    editable = ("name", "revealed", "hit_dice_left", "acted", "group", *numbers)
    counters = ("hit_dice",)
    logged = ("hit_dice_left",)

    ac = Number(_("AC"), low=-20, high=20, default=7)
    hit_dice = Number(_("hit dice"), low=1, high=999)
    hit_dice_left = Number(_("hit dice left"), low=0, high=999, default=1)
    attack_bonus = Number(_("attack bonus"), low=-20, high=99, default=1)
    dice = line(_("damage dice"), blank=False, default="1d6", validators=[inputs.validate_damage_dice])
    straight = models.BooleanField(_("straight damage"), default=False)
    save_target = Number(_("Save"), low=1, high=20, default=15)
    morale = Number(_("Morale"), low=2, high=12, default=8)
    acted = models.BooleanField(_("has acted"), default=False)
    actions = Number(_("actions"), low=1, high=20)
    attacks_each = Number(_("attacks in an action"), low=0, high=100, default=1)
    essence = Number(_("Essence"), low=0, high=999)
    tactics = text(_("tactics, one a line"))
    # A mob's hit dice and attacks are the whole mob's.
    mob = models.CharField(_("mob"), max_length=10, choices=MOBS, blank=True)
    member_hit_dice = Number(_("a member's hit dice"), low=1, high=999)

    class Meta(Opponent.Meta):
        app_label = "table"  # Where it has been stored since the first release.
        verbose_name = _("foe")

    @property
    def is_down(self) -> bool:
        return self.hit_dice_left == 0

    def refresh(self) -> None:
        self.hit_dice_left, self.acted = self.hit_dice, False

    def bounds(self, field: str) -> tuple[int, int]:
        return (0, self.hit_dice) if field == "hit_dice_left" else super().bounds(field)

    def knock_on(self, before: Self) -> list[tuple[Row, dict[str, Any]]]:
        return [(self, {"hit_dice_left": self.hit_dice_left + self.hit_dice - before.hit_dice})]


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


class FoeAttack(OfFoe):
    """A foe with none of these attacks with its own `attack_bonus` and `dice`."""

    file_key = "attacks"
    editable = ("name", "hit_bonus", "dice", "straight", "always_hits", "text")

    hit_bonus = Number(_("attack bonus"), low=-99, high=99, help_text="Added to the foe's.")
    dice = line(_("damage dice"), blank=False, default="1d6", validators=[inputs.validate_damage_dice])
    straight = models.BooleanField(_("straight damage"), default=False)
    always_hits = models.BooleanField(_("needs no attack roll"), default=False)
    text = text(_("text"))

    class Meta(OfFoe.Meta):
        verbose_name = _("attack")


class FoePower(OfFoe, Power):
    file_key = "powers"
    editable = ("name", *Power.OWN)

    class Meta(OfFoe.Meta):
        verbose_name = _("power")
