"""What the party is up against. Players learn a revealed one's name, and whether it is down."""

from collections.abc import Collection
from typing import Any, Self

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from sheets import inputs
from sheets.models import Campaign, ListRow, Row
from sheets.models.base import Number, line


class Opponent(ListRow):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="%(class)ss")
    name = line(pgettext_lazy("of a person", "name"), blank=False)
    revealed = models.BooleanField(_("revealed"), default=False)
    saved = models.BooleanField(default=False, help_text="Kept as a pattern for later fights, and not in this one.")

    numbers: tuple[str, ...]  # What the GM gives to make one.

    class Meta(ListRow.Meta):
        abstract = True

    @property
    def is_down(self) -> bool:
        raise NotImplementedError

    def siblings(self) -> models.QuerySet[Any]:
        return super().siblings().filter(saved=self.saved)

    def refresh(self) -> None:
        """Ready a copy for a new fight."""

    def topics(self, changed: Collection[str]) -> set[str]:
        shows = not {"name", "deleted", "hit_dice_left", "hearts"}.isdisjoint(changed)
        return {"opponents:gm", "opponents"} if "revealed" in changed or (self.revealed and shows) else {"opponents:gm"}


class Foe(Opponent):
    only_in = "godbound"
    numbers = ("ac", "hit_dice", "attack_bonus", "dice", "straight", "save_target", "morale")
    editable = ("name", "revealed", "hit_dice_left", "acted", *numbers)
    counters = ("hit_dice", "hit_dice_left")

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


class Hazard(Opponent):
    only_in = "polymorph"
    numbers = ("danger", "hearts")
    editable = ("name", "revealed", *numbers)
    counters = numbers

    danger = Number(_("Danger"), low=0, high=99, default=1)
    hearts = Number(_("Hearts"), low=0, high=999, default=4)

    class Meta(Opponent.Meta):
        verbose_name = _("hazard")

    @property
    def is_down(self) -> bool:
        return self.hearts == 0
