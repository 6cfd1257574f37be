from typing import Any, Self

from django import forms
from django.db import models
from django.utils.translation import gettext_lazy as _

from sheets import asides
from sheets.inputs import Whole
from sheets.models.base import Number, Row, text
from sheets.terms import phrase_lazy
from table.models import Opponent, Squad
from table.models.effects import OpponentEffect
from table.polymorph.prices.models import Price  # noqa: F401  # Django looks for models here.

USUAL_HEARTS = 4


class Hazard(Opponent):
    only_in = "polymorph"
    file_key = "hazards"
    public_through = ("hearts", "max_hearts")
    numbers = ("danger", "hearts")
    editable = ("name", "revealed", *numbers, "max_hearts", "features", "text", "group")
    searched = (*Opponent.searched, "features")
    counters = ("danger",)
    logged = ("hearts",)

    danger = Number(phrase_lazy("[Danger]"), low=0, high=99, default=1)
    hearts = Number(phrase_lazy("[Hearts]"), low=0, high=999, default=USUAL_HEARTS)
    max_hearts = Number(phrase_lazy(_("[Hearts] when unhurt")), low=0, high=999, help_text="0 where a file gives none.")
    features = text(phrase_lazy(_("[features], one a line")))

    class Meta(Opponent.Meta):
        app_label = "table"  # Where it has been stored since the first release.
        verbose_name = _("hazard")

    @property
    def is_down(self) -> bool:
        return self.hearts == 0

    def bounds(self, field: str) -> tuple[int, int]:
        ranges = {"hearts": (1, 999) if self.saved else (0, self.max_hearts), "max_hearts": (1, 999)}
        return ranges.get(field) or super().bounds(field)

    def input(self, name: str) -> forms.Field:
        return Whole(self.bounds(name)[0], 999) if name == "hearts" else super().input(name)

    def mend(self) -> None:
        """Before release 0.3.0 it had no maximum, and could be saved dead."""
        self.max_hearts = max(self.max_hearts, self.hearts) or USUAL_HEARTS
        if self.saved:
            self.hearts = self.max_hearts

    def refresh(self) -> None:
        self.mend()
        self.hearts = self.max_hearts

    def knock_on(self, before: Self) -> list[tuple[Row, dict[str, Any]]]:
        """A new maximum keeps the wounds. Hearts that are typed beyond it raise it, and a saved one has no wounds."""
        if self.max_hearts != before.max_hearts:
            return [(self, {"hearts": self.hearts + self.max_hearts - before.max_hearts})]
        most = self.hearts if self.saved else max(self.hearts, self.max_hearts)
        return [(self, {"max_hearts": most})]

    @property
    def feature_names(self) -> list[str]:
        """What stands before a colon, if a feature has one."""
        lines = asides.without_asides(self.features).splitlines()
        return [name for line in lines if (name := line.partition(":")[0].strip()[:60])]


class HazardSquad(Squad):
    only_in = "polymorph"

    opponent = models.ForeignKey(Hazard, models.CASCADE, related_name="+")

    class Meta(Squad.Meta):
        app_label = "table"
        verbose_name = _("hazard")


class HazardEffect(OpponentEffect):
    only_in = "polymorph"

    opponent = models.ForeignKey(Hazard, models.CASCADE, related_name="effects")
