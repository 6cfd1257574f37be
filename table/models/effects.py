"""Named effects, which a character or an opponent carries until their time runs out."""

from collections.abc import Collection, Mapping
from typing import Any, ClassVar

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from sheets.models import Audience, Campaign, Character, ListRow
from sheets.models.base import Number, line
from sheets.models.intents import Values

# Shortest first: whatever ends one also ends those before it.
SPANS = {"rounds": _("some rounds"), "scene": _("the scene"), "day": _("the day")}
# The longest that each kind of event ends, unless the event names it.
ENDED_BY = {"fight_over": "rounds", "scene": "scene", "rest": "scene", "time_passes": "scene", "day": "day"}


class Effect(ListRow):
    """Known to whoever knows of its bearer."""

    file_key = "effects"
    most = 12
    moments = ("round", *ENDED_BY)
    borne_by: ClassVar[str]  # The field that points at its bearer.

    name = line(_("name"), blank=False)
    span = models.CharField(_("lasts"), max_length=10, choices=SPANS, default="scene")
    rounds = Number(_("rounds left"), low=0, high=99)  # After the present one.

    class Meta(ListRow.Meta):
        abstract = True
        app_label = "table"
        verbose_name = pgettext_lazy("that someone carries", "effect")

    @property
    def bearer(self) -> Any:
        return getattr(self, self.borne_by)

    @property
    def is_shown(self) -> bool:
        return True

    def told_to(self, field: str) -> tuple[str, int | None]:
        return Audience.PUBLIC if self.is_shown else Audience.BLIND, None

    def to_last(self, field: str, rounds: int, turn: int) -> Values | None:
        """This round is one of them if its bearer's `turn` is still to come."""
        return {field: max(0, rounds - (turn < 0))}

    def passing(self, moment: str, data: Mapping[str, Any]) -> Values:
        if moment in ENDED_BY:
            spans = list(SPANS)
            return {"deleted": spans.index(self.span) <= spans.index(data.get("ends", ENDED_BY[moment]))}
        number = data.get("number", 0)
        passed = data.get("rounds", int(number > 1)) or int(number == 1)
        if self.span != "rounds" or not passed:
            return {}
        return {"rounds": max(0, self.rounds - passed), "deleted": self.rounds < passed}

    def siblings(self) -> models.QuerySet[Any]:
        return type(self).objects.filter(**{self.borne_by: self.bearer})


class CharacterEffect(Effect):
    borne_by = "character"
    loaded_with = ("character",)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="effects")

    @property
    def sheet_of(self) -> Character:
        return self.character

    @property
    def is_shown(self) -> bool:
        return not self.character.hidden

    def topics(self, changed: Collection[str]) -> set[str]:
        return {"effects", f"effects:{self.character_id}"}


class OpponentEffect(Effect):
    """A system gives it an `opponent`, a key to its own kind with `related_name="effects"`."""

    borne_by = "opponent"
    campaign_path = "opponent__campaign"
    loaded_with = ("opponent",)

    class Meta(Effect.Meta):
        abstract = True

    @property
    def is_shown(self) -> bool:
        return bool(self.bearer.is_shown and not self.bearer.deleted)

    def topics(self, changed: Collection[str]) -> set[str]:
        return {"effects", *self.bearer.topics({"name"})}
