"""A faction's numbers. Its name, its text and who may know of it are its page's."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, Self

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules import godbound
from sheets.models import PAGE, Campaign, Character, Event, ListRow, Row, Seat
from sheets.models.base import Number, line, text
from sheets.models.intents import Excess, Values
from sheets.models.traces import Traces
from sheets.terms import phrase, phrase_lazy
from table.models import Note

KIND = "faction"  # Of its page.
_NUMBERS = ("dice", "runs", "target", "effects")  # The keys of an action's data that tell of a faction's numbers.


class Faction(ListRow):
    only_in = "godbound"
    file_key = "factions"
    loaded_with = ("note",)
    editor = "table/godbound/downtime/_faction_editor.html"
    editable = ("power", "cohesion", "dominion", "goal", "revealed", "cohesion_bonus", "own_die")
    counters = ("cohesion", "dominion")
    may_exceed = ("cohesion",)
    moments = ("month",)
    of_play = ("revealed", "actions")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="factions")
    note = models.ForeignKey(Note, models.CASCADE, related_name="factions")
    power = Number(phrase_lazy("[Faction_power]"), low=1, high=5)
    cohesion = Number(phrase_lazy("[Cohesion]"), low=0, high=99, default=1)
    cohesion_bonus = Number(phrase_lazy(_("extra [cohesion]")), low=-9, high=90)
    own_die = Number(phrase_lazy(_("its own die (0: by [faction_power])")), low=0, high=100, help_text="Its sides.")
    dominion = Number(phrase_lazy("[Dominion]"), low=0, high=99_999)
    goal = text(_("goal"))
    revealed = models.BooleanField(_("players see its numbers"), default=False)
    actions = Number(_("actions this month"), low=0, high=9999)

    class Meta(ListRow.Meta):
        app_label = "table"
        verbose_name = phrase_lazy("[faction]")

    @classmethod
    def seen_from(cls, campaign: Campaign, seat: Seat | None) -> models.QuerySet[Any]:
        """Those whose page this seat may read. Their numbers are still the GM's, unless they are revealed."""
        pages = Note.seen_from(campaign, seat).filter(kind=KIND)
        found = cls.objects.filter(campaign=campaign, note__in=pages.values("pk")).select_related("note")
        return found.prefetch_related("features", "problems", "patrons__character")

    def is_read_by(self, seat: Seat | None, field: str) -> bool:
        known = self.seen_from(self.campaign, seat).filter(pk=self.pk)
        return (self.revealed or bool(seat and seat.is_gm)) and known.exists()

    @property
    def name(self) -> str:
        return self.note.name

    @property
    def die(self) -> int:
        return self.own_die or godbound.action_die(self.power)

    @property
    def max_cohesion(self) -> int:
        return max(0, godbound.max_cohesion(self.power) + self.cohesion_bonus)

    @property
    def trouble(self) -> int:
        return sum(problem.points for problem in self.problems.all())

    @property
    def patron(self) -> Character | None:
        return next((each.character for each in self.patrons.all() if not each.character.deleted), None)

    def preload(self, seat: Seat | None) -> None:
        models.prefetch_related_objects([self], "features", "problems", "patrons__character")
        self.rivals = list(Faction.seen_from(self.campaign, seat).exclude(pk=self.pk))

    def bounds(self, field: str) -> tuple[int, int]:
        return (0, self.max_cohesion) if field == "cohesion" else super().bounds(field)

    def passing(self, moment: str, data: Mapping[str, Any]) -> Values:
        return {"actions": 0}

    def knock_on(self, before: Self) -> list[tuple[Row, dict[str, Any]]]:
        # Lost Cohesion stays lost when the maximum moves, and a change of Power never takes the last of it.
        gained = self.max_cohesion - before.max_cohesion
        return [(self, {"cohesion": max(1, self.cohesion + gained)})] if gained and self.cohesion else []

    def retract(self, changed: Collection[str]) -> set[str]:
        """Leave the dice and effects of its earlier actions to the GMs, once its numbers are hidden again."""
        if "revealed" not in changed or self.revealed:
            return set()
        traces = Traces([self.note])
        actions = traces.events(kind="faction", data__has_key="effects")
        told = [each for each in actions if traces.named(each, each.subject, each.data.get("against"))]
        for event in told:
            event.data["gm"] = {key: event.data.pop(key) for key in _NUMBERS if key in event.data}
        Event.objects.bulk_update(told, ["data"], batch_size=200)
        return {PAGE} if told else set()

    def topics(self, changed: Collection[str]) -> set[str]:
        shows = "revealed" in changed or (self.revealed and set(changed) != {"actions"})
        return self.note.topics({"name"} if shows else ())


class OfFaction(ListRow):
    only_in = "godbound"
    campaign_path = "faction__campaign"
    loaded_with = ("faction__note",)

    faction: Any

    class Meta(ListRow.Meta):
        abstract = True
        app_label = "table"

    def is_read_by(self, seat: Seat | None, field: str) -> bool:
        return bool(self.faction.is_read_by(seat, field))

    def topics(self, changed: Collection[str]) -> set[str]:
        topics: set[str] = self.faction.topics(())
        return topics


class FactionFeature(OfFaction):
    file_key = "features"
    editable = ("name", "text")

    faction = models.ForeignKey(Faction, models.CASCADE, related_name="features")
    name = line(phrase_lazy("[Faction_feature]"), blank=False)
    text = text(_("text"))

    class Meta(OfFaction.Meta):
        verbose_name = phrase_lazy("[Faction_feature]")


class FactionProblem(OfFaction):
    file_key = "problems"
    editable = ("name", "points", "text")
    counters = ("points",)

    faction = models.ForeignKey(Faction, models.CASCADE, related_name="problems")
    name = line(phrase_lazy("[Problem]"), blank=False)
    points = Number(phrase_lazy(_("[Problem] points")), low=0, high=999, default=1)
    text = text(_("text"))

    class Meta(OfFaction.Meta):
        verbose_name = phrase_lazy("[Problem]")


class Patron(OfFaction):
    """Makes its faction a cult."""

    file_key = "patrons"
    limited = ("deleted",)

    faction = models.ForeignKey(Faction, models.CASCADE, related_name="patrons")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")

    class Meta(OfFaction.Meta):
        verbose_name = _("patron")

    @classmethod
    def excesses(cls, pks: list[int]) -> Iterable[Excess]:
        patrons = list(cls.objects.filter(faction__in=cls.everything.filter(pk__in=pks).values("faction")))
        extra = len(patrons) - len({each.faction_id for each in patrons})
        return [Excess(extra, phrase(gettext("This [cult] has another patron by now.")), patrons)]
