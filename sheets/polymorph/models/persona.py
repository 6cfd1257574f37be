"""A Polymorph campaign's Darkness and settings, and its characters."""

from collections.abc import Collection
from functools import cached_property
from typing import Any, Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from rules import polymorph
from sheets.models import PAGE, Campaign, Character, LibraryTable, OnSheet, Row, Settings, SheetRow, Tracker
from sheets.models.base import Number, line, one_of, text
from sheets.models.intents import Values
from sheets.models.players import count_present
from sheets.polymorph.game import GAMES
from sheets.polymorph.older_tables import effects_in
from sheets.polymorph.words import ASPECTS, CONDITIONS
from sheets.terms import phrase_lazy


class PolymorphSettings(Settings):
    only_in = "polymorph"
    editable = ("game", "darkness", "treasure", "fixed_players", "top_face_first", "danger_track")
    logged = ("darkness", "treasure")
    in_order = ("game",)  # A piece is kept as a difference from this game.
    games, game_field, game_rules = GAMES, "game", ("top_face_first",)

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="polymorph")
    game = models.CharField(
        _("game"), max_length=20, choices={key: each.name for key, each in GAMES.items()}, default="basic"
    )
    darkness = Number(phrase_lazy("[Darkness]"), low=0, high=9999)
    treasure = Number(phrase_lazy("[Treasure]"), low=0, high=9999)
    fixed_players = Number(_("fixed number of players"), low=0, high=50, help_text="0 counts the seats.")
    top_face_first = models.BooleanField(
        phrase_lazy(_("the [top_face] comes before the action's range")), default=False
    )
    danger_track = models.BooleanField(phrase_lazy(_("keep a [danger] track")), default=True)

    class Meta:
        constraints = [one_of("game", GAMES)]

    def moves_tier(self, changed: Collection[str]) -> bool:
        return True

    def count_players(self) -> int:
        """N counts people, not connections."""
        return self.fixed_players or max(1, count_present(self.campaign_id))

    @cached_property
    def players(self) -> int:
        return self.count_players()

    @cached_property
    def table_editions(self) -> dict[str, LibraryTable]:
        """The GM's editions of the game's tables. Of two for one table, the later counts."""
        return {each.replaces: each for each in self.campaign.librarytables.exclude(replaces="")}

    def load(self) -> None:
        on = self.campaign.pieces
        self.players, (on["door"] or on["healing"]) and self.table_editions

    @property
    def tier(self) -> polymorph.Tier:
        return polymorph.tier(self.darkness, self.players)

    @property
    def wealth(self) -> polymorph.Wealth:
        return polymorph.wealth(self.treasure, self.players)

    def outcome_in(self, text: str) -> list[str]:
        return effects_in(text, self.campaign.own_names)

    def read_tier(self) -> tuple[str, dict[str, int]]:
        stored = PolymorphSettings.objects.get(pk=self.pk)
        return str(stored.tier), {"players": stored.players}

    def topics(self, changed: Collection[str]) -> set[str]:
        return set(changed) if set(changed) <= {"darkness", "treasure"} else {PAGE}


class Persona(OnSheet):
    only_in = "polymorph"
    editable = (
        "die", "class_name", "aspect", "danger", "hearts", "stars", "star", "hearts_bonus", "stars_bonus", *CONDITIONS,
        "dead",
    )  # fmt: skip
    gm_only = ("die",)
    named_by = {"class_name": "class"}
    bonus_to = {"hearts_bonus": "hearts", "stars_bonus": "stars"}
    logged = ("hearts", "stars", "star", "danger")
    may_exceed = ("hearts", "stars", "star")

    character = models.OneToOneField(Character, models.CASCADE, related_name="polymorph")
    die = models.IntegerField(_("role"), choices={die: f"d{die}" for die in polymorph.DICE})
    class_name = line(phrase_lazy("[Class]"))
    aspect = models.CharField(phrase_lazy("[aspect]"), max_length=10, choices=ASPECTS, blank=True)
    danger = Number(phrase_lazy("[Danger]"), low=0, high=99)
    hearts = Number(phrase_lazy("[Hearts]"), low=0, high=199)
    stars = Number(phrase_lazy("[Stars]"), low=0, high=199)
    star = Number(
        phrase_lazy("[Star]"), low=0, high=199, default=1, help_text="Rebel Scum's; `stars` are those of Mazes."
    )
    hearts_bonus = Number(phrase_lazy(_("extra [hearts]")), low=-9, high=99)
    stars_bonus = Number(phrase_lazy(_("extra [stars]")), low=-9, high=99)
    stressed = models.BooleanField(CONDITIONS["stressed"], default=False)
    tired = models.BooleanField(CONDITIONS["tired"], default=False)
    hurt = models.BooleanField(CONDITIONS["hurt"], default=False)
    marked = models.BooleanField(CONDITIONS["marked"], default=False)
    wounded = models.BooleanField(CONDITIONS["wounded"], default=False)
    ship = models.BooleanField(
        phrase_lazy("[Ship]"), default=False, help_text="It has a die and features, and no trackers."
    )
    dead = models.BooleanField(_("Dead"), default=False)

    class Meta:
        constraints = [one_of("die", polymorph.DICE), one_of("aspect", ["", *ASPECTS])]

    @property
    def role_place(self) -> int:
        return polymorph.DICE.index(self.die)

    @property
    def maximums(self) -> dict[str, int]:
        return {
            "hearts": max(1, polymorph.max_hearts(self.die) + self.hearts_bonus),
            "stars": max(0, polymorph.max_stars(self.die) + self.stars_bonus),
            "star": max(0, 1 + self.stars_bonus),
        }

    def bounds(self, field: str) -> tuple[int, int]:
        if self.ship and field in self.logged:
            return 0, 0
        return (0, self.maximums[field]) if field in self.maximums else super().bounds(field)

    def to_rest(self, field: str) -> Values | None:
        return {} if self.dead else self.to_fill(field)

    def topics(self, changed: Collection[str]) -> set[str]:
        deaths = {"deaths"} if "dead" in changed and not self.character.hidden else set()
        return super().topics(changed) | deaths | ({Tracker.topic()} if "die" in changed else set())

    def knock_on(self, before: Self) -> list[tuple[Row, dict[str, Any]]]:
        # What was spent stays spent when a maximum moves.
        moved = {name: getattr(self, name) + top - before.maximums[name] for name, top in self.maximums.items()}
        return [(self, moved)]


class Feature(SheetRow):
    only_in = "polymorph"
    editable = ("name", "text")

    text = text(_("text"))

    class Meta(SheetRow.Meta):
        verbose_name = phrase_lazy("[Feature]")
