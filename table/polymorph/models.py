from django.db import models
from django.utils.translation import gettext_lazy as _

from sheets.models.base import Number, text
from table.models import Opponent, Squad
from table.models.effects import OpponentEffect
from table.polymorph.prices.models import Price  # noqa: F401  # Django looks for models here.


class Hazard(Opponent):
    only_in = "polymorph"
    file_key = "hazards"
    public_through = ("hearts",)
    numbers = ("danger", "hearts")
    editable = ("name", "revealed", *numbers, "features", "text", "group")
    searched = (*Opponent.searched, "features")
    counters = ("danger",)
    logged = ("hearts",)

    danger = Number(_("Danger"), low=0, high=99, default=1)
    hearts = Number(_("Hearts"), low=0, high=999, default=4)
    features = text(_("features, one a line"))

    class Meta(Opponent.Meta):
        app_label = "table"  # Where it has been stored since the first release.
        verbose_name = _("hazard")

    @property
    def is_down(self) -> bool:
        return self.hearts == 0

    @property
    def feature_names(self) -> list[str]:
        """What stands before a colon, if a feature has one."""
        return [name for line in self.features.splitlines() if (name := line.partition(":")[0].strip()[:60])]


class HazardSquad(Squad):
    only_in = "polymorph"

    opponent = models.ForeignKey(Hazard, models.CASCADE, related_name="+")

    class Meta(Squad.Meta):
        app_label = "table"
        verbose_name = _("hazard")


class HazardEffect(OpponentEffect):
    only_in = "polymorph"

    opponent = models.ForeignKey(Hazard, models.CASCADE, related_name="effects")
