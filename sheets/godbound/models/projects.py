"""A hero's projects, and what other heroes put into them."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Any, ClassVar, Self

from django.db import models
from django.db.models.functions import Coalesce
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from rules import godbound
from sheets.godbound.models import limits
from sheets.inputs import Refusal
from sheets.models import Campaign, Character, ListRow, OnSheet, Row, SheetRow
from sheets.models.base import Living, Number, one_of, text
from sheets.models.intents import Excess
from sheets.terms import phrase, phrase_lazy


class WithContributions(Living):
    def get_queryset(self) -> models.QuerySet[Any]:
        influence = models.Case(models.When(character__deleted=False, then="influence"), default=0)
        given = Contribution.objects.filter(project=models.OuterRef("pk")).order_by().values("project")
        total = given.annotate(total=models.Sum(influence + models.F("dominion"))).values("total")
        projects: models.QuerySet[Any] = super().get_queryset().annotate(contributed=Coalesce(total, 0))
        return projects


class Project(SheetRow):
    only_in = "godbound"
    editable = ("name", "scope", "resistance", "difficulty", "influence", "dominion", "done", "text")
    counters = logged_by_hand = ("influence", "dominion")
    controls_template = "sheets/godbound/lists/_project_controls.html"
    in_order = ("place", "dominion")  # An edit of its Dominion moves the hero's by the difference.
    limited = ("deleted", "scope", "resistance", "difficulty", "influence", "dominion")

    SCOPES = {1: _("village, 1"), 2: _("city, 2"), 4: _("region, 4"), 8: _("nation, 8"), 16: _("realm, 16")}
    DIFFICULTIES = {1: _("plausible, ×1"), 2: _("improbable, ×2"), 4: _("impossible, ×4")}

    scope = models.IntegerField(_("scope"), choices=SCOPES, default=1)
    resistance = Number(pgettext_lazy("to a project", "resistance"), low=0, high=999)
    difficulty = models.IntegerField(_("difficulty"), choices=DIFFICULTIES, default=1)
    influence = Number(phrase_lazy("[Influence]"), low=0, high=9999)
    dominion = Number(phrase_lazy("[Dominion]"), low=0, high=9999)
    done = models.BooleanField(_("finished"), default=False)
    text = text(_("text"))

    objects: ClassVar[WithContributions] = WithContributions()

    class Meta(SheetRow.Meta):
        verbose_name = phrase_lazy("[project]")
        constraints = [one_of("scope", (1, 2, 4, 8, 16)), one_of("difficulty", (1, 2, 4))]

    @property
    def cost(self) -> int:
        return godbound.project_cost(self.scope, self.resistance, self.difficulty)

    @cached_property
    def contributed(self) -> int:
        """By other heroes. `objects` reads it along with the row."""
        return sum(each.points for each in self.contributions.select_related("character")) if self.pk else 0

    @property
    def paid(self) -> int:
        return self.influence + self.dominion + self.contributed

    @property
    def needed(self) -> int:
        return max(0, self.cost - self.paid)

    def ensure_payable(self, giver: Character, what: str, amount: int) -> None:
        """Refuse more "influence" or "dominion" than it needs, or than the hero has."""
        free = giver.stats.free_influence if what == "influence" else giver.stats.dominion
        about = {"name": giver.name, "count": max(0, free)}
        if self.done or not self.needed:
            raise Refusal(phrase(gettext("This [project] needs nothing more.")))
        if amount > self.needed:
            raise Refusal(
                phrase(gettext("That is more than this [project] still needs: %(count)s."), count=self.needed)
            )
        if amount > free and what == "influence":
            raise Refusal(phrase(gettext("%(name)s: not enough [influence]. Free: %(count)s."), **about))
        if free <= 0:
            raise Refusal(phrase(gettext("%(name)s: no [dominion] is left."), **about))
        if amount > free:
            raise Refusal(phrase(gettext("%(name)s: not enough [dominion]. Left: %(count)s."), **about))

    def preload(self, seat: Any) -> None:
        self.contributed  # noqa: B018

    def move(self, field: str) -> tuple[str, str]:
        return self.name, field

    def backers(self) -> list[Character]:
        return [each.character for each in self.contributions.select_related("character") if each.points]

    def vet(self, before: Self) -> None:
        for what in self.counters:
            if (amount := getattr(self, what) - getattr(before, what)) > 0:
                before.ensure_payable(self.character, what, amount)

    @classmethod
    def excesses(cls, pks: list[int]) -> Iterable[Excess]:
        return limits.of_influence(cls.everything.filter(pk__in=pks).values("character"))

    def topics(self, changed: Collection[str]) -> set[str]:
        if "deleted" not in changed:
            return super().topics(changed)
        givers = self.contributions.values_list("character", flat=True)
        return {*super().topics(changed), "project-list", *(f"project:{pk}" for pk in givers)}

    def knock_on(self, before: Self) -> list[tuple[Row, dict[str, Any]]]:
        # Spent for good: it is counted on the hero, so deleting the project refunds nothing.
        hero, spent = self.character.stats, self.dominion - before.dominion
        return [(hero, {"dominion": hero.dominion - spent, "dominion_spent": hero.dominion_spent + spent})]


class Contribution(OnSheet, ListRow):
    """All that one hero has in another's project. It belongs to the campaign, as a hero's file has no other hero."""

    only_in = "godbound"
    campaign_path = "campaign"
    file_key = "contributions"
    limited = ("influence", "dominion")
    loaded_with: ClassVar[Any] = ("character", "project")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="contributions")
    character = models.ForeignKey(Character, models.CASCADE, related_name="contributions")
    project = models.ForeignKey(Project, models.CASCADE, related_name="contributions")
    influence = Number(phrase_lazy("[Influence]"), low=0, high=9999)
    dominion = Number(phrase_lazy("[Dominion]"), low=0, high=9999)

    class Meta(ListRow.Meta):
        verbose_name = phrase_lazy("[project]")

    def __str__(self) -> str:
        return self.project.name

    @property
    def points(self) -> int:
        """Influence leaves with a deleted hero, and Dominion stays."""
        return self.dominion + (0 if self.character.deleted else self.influence)

    @classmethod
    def excesses(cls, pks: list[int]) -> Iterable[Excess]:
        return limits.of_influence(cls.everything.filter(pk__in=pks).values("character"))

    def topics(self, changed: Collection[str]) -> set[str]:
        return {f"project:{self.character_id}", *self.project.topics({"influence"})}
