from typing import Any, Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from sheets import inputs
from sheets.models import Row
from sheets.models.base import Number, line
from table.models import Opponent


class Foe(Opponent):
    only_in = "godbound"
    file_key = "foes"
    public_through = ("hit_dice_left",)
    numbers = ("ac", "hit_dice", "attack_bonus", "dice", "straight", "save_target", "morale")
    editable = ("name", "revealed", "hit_dice_left", "acted", *numbers)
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
