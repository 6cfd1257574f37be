"""A Polymorph character's actions, with their odds under the Darkness of the moment."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, lru_cache, partial
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules import polymorph
from sheets.characters.sheet import Odds, Sheet, hindrance
from sheets.numbers import percent
from sheets.polymorph.game_tables import game_table
from sheets.polymorph.models import Feature, Persona
from sheets.polymorph.words import CONDITIONS

HINDERED_BY = {"mental": "stressed", "physical": "tired", "conflict": "hurt", "door": "marked"}
OPTIONS = ("competent", "advantage", "disadvantage")

_chance = cache(polymorph.chance)


def range_label(action: str) -> str:
    faces = polymorph.RANGES[polymorph.Action(action)]
    return f"{faces[0]}–{faces[-1]}"


@cache
def face_kinds(die: int, action: str, top_face_first: bool) -> Mapping[int, str]:
    """Say of each face whether it "wins" or "loses", or answers to competence ("one") or to Darkness ("top")."""
    kinds = {"success": "wins", "failure": "loses", "competence": "one", "price": "top"}
    outcome = partial(polymorph.outcome, die, action, tier="twilight", top_face_first=top_face_first)
    return {face: kinds[outcome(face)] for face in range(1, die + 1)}


@dataclass(frozen=True)
class Choice:
    """What the ticked options come to for one roll."""

    advantage: bool
    disadvantage: bool
    competent: bool | None  # None: ask if it matters.

    @classmethod
    def of(cls, roll: str, chosen: frozenset[str]) -> "Choice":
        disadvantage = "disadvantage" in chosen or HINDERED_BY.get(roll) in chosen or hindrance(roll) in chosen
        competent = False if "numb" in chosen else True if "competent" in chosen else None
        return cls("advantage" in chosen, disadvantage, competent)

    @property
    def vantage(self) -> polymorph.Vantage:
        return polymorph.net_vantage(self.advantage, self.disadvantage)


@lru_cache(maxsize=4096)
def _odds(die: int, action: str, tier: str, first: bool, preset: frozenset[str], paid: bool, language: str) -> Odds:
    """Give an action's odds or, if `paid`, what paying a price makes of them. Few differ, so each is made once."""

    def label(chosen: frozenset[str]) -> str:
        choice = Choice.of(action, chosen)
        plain, bought = (
            _chance(die, action, tier, bool(choice.competent), pays, choice.vantage, top_face_first=first)
            for pays in (False, True)
        )
        if not paid:
            return percent(plain)
        return _("%(chance)s if paid") % {"chance": percent(bought)} if bought != plain else ""

    return Odds((*OPTIONS, *sorted(preset)), label, preset)


@dataclass(frozen=True)
class Action:
    key: str
    sheet: "PersonaSheet"

    @property
    def name(self) -> Any:
        return self.sheet.words[self.key]

    @property
    def use(self) -> Any:
        return self.sheet.character.campaign.about[self.key]

    @property
    def faces(self) -> str:
        return range_label(self.key)

    @property
    def die_faces(self) -> list[tuple[int, str]]:
        """Each face of the character's die with its kind, which for the top face is followed by the tier."""
        die, settings = self.sheet.stats.die, self.sheet.settings
        kinds = face_kinds(die, self.key, settings.top_face_first)
        return [(face, f"top {settings.tier}" if kind == "top" else kind) for face, kind in kinds.items()]

    @property
    def faces_in_words(self) -> str:
        """The same, for a screen reader."""
        sheet, die = self.sheet, self.sheet.stats.die
        kinds = face_kinds(die, self.key, sheet.settings.top_face_first)
        wins = ", ".join(str(face) for face, kind in kinds.items() if kind == "wins")
        parts = [_("Succeeds on %(faces)s") % {"faces": wins}] if wins else []
        parts.append(f"1: {sheet.words['competence']}")
        if kinds[die] == "top":
            parts.append(f"{die}: {sheet.words['top_face']}, {sheet.top_face_brings}")
        return ". ".join(parts)

    def _odds(self, paid: bool) -> Odds:
        settings, preset = self.sheet.settings, self.sheet.preset_for(self.key)
        return _odds(
            self.sheet.stats.die, self.key, settings.tier, settings.top_face_first, preset, paid, get_language()
        )

    @property
    def odds(self) -> Odds:
        return self._odds(paid=False)

    @property
    def causes(self) -> Odds | None:
        return self.sheet.named_causes(self.key)

    @property
    def good_faces(self) -> list[int]:
        """Those that succeed with no option ticked and no question asked."""
        die, settings = self.sheet.stats.die, self.sheet.settings
        outcome = partial(polymorph.outcome, die, self.key, tier=settings.tier, top_face_first=settings.top_face_first)
        return [face for face in range(1, die + 1) if outcome(face) == "success"]

    @property
    def plain_odds(self) -> str:
        return self.odds.label(frozenset())

    @property
    def paid_odds(self) -> Odds:
        return self._odds(paid=True)


class PersonaSheet(Sheet):
    stats: Persona
    condition_keys = tuple(CONDITIONS)

    @cached_property
    def features(self) -> list[Feature]:
        return self.rows("features")

    @property
    def role(self) -> Any:
        return self.words["ship" if self.stats.ship else f"d{self.stats.die}"]

    @property
    def role_about(self) -> Any:
        return self.character.campaign.about[f"d{self.stats.die}"]

    @property
    def role_names(self) -> dict[int, Any]:
        return {die: self.words[f"d{die}"] for die in polymorph.DICE}

    @property
    def summary(self) -> str:
        return " · ".join(filter(None, [str(self.role), self.stats.class_name]))

    @property
    def is_down(self) -> bool:
        return bool(self.pieces["hearts"] and self.stats.hearts == 0 and not (self.stats.ship or self.stats.dead))

    @property
    def faces_danger(self) -> bool:
        return bool(self.pieces["danger"] and not self.stats.ship)

    @property
    def competences(self) -> list[str]:
        return list(filter(None, [self.stats.class_name, *(feature.name for feature in self.features)]))

    @property
    def folds_competences(self) -> bool:
        """Whether their chips would take more than a row of a phone. A chip's edges are as wide as three letters."""
        return sum(len(name) + 3 for name in self.competences) > 40

    @cached_property
    def conditions(self) -> dict[str, Any]:
        return {key: self.words[key] for key in CONDITIONS if self.pieces["conditions"] and getattr(self.stats, key)}

    @property
    def hindering(self) -> dict[str, Any]:
        """The conditions that put a roll at a disadvantage. Wounded is only shown."""
        return {key: name for key, name in self.conditions.items() if key in HINDERED_BY.values()}

    @property
    def hindrances(self) -> list[tuple[Any, Any]]:
        """Each condition, and the roll that it puts at a disadvantage."""
        conditions = self.conditions
        return [(conditions[key], self.words[roll]) for roll, key in HINDERED_BY.items() if key in conditions]

    @cached_property
    def preset(self) -> frozenset[str]:
        """The options that conditions tick beforehand. "numb" is Stressed switching competence off."""
        return super().preset.union([*self.hindering, *(["numb"] if "stressed" in self.conditions else [])])

    @property
    def trackers(self) -> list[tuple[str, Any, int, int | None]]:
        """Field, name, value and maximum of each tracker that this game uses."""
        keys = [key for key in ("hearts", "stars", "star", "danger") if self.pieces[key] and not self.stats.ship]
        return [(key, self.words[key], getattr(self.stats, key), self.stats.maximums.get(key)) for key in keys]

    def preset_for(self, roll: str) -> frozenset[str]:
        return self.preset & {"numb", hindrance(roll), HINDERED_BY.get(roll, "")}

    def causes(self, roll: str, chosen: frozenset[str]) -> list[str]:
        """List the ticked conditions that hinder a roll: one of Mazes by its key, and the game's own by name."""
        known = {hindrance(roll): self.hindered.get(roll), HINDERED_BY.get(roll): HINDERED_BY.get(roll)}
        return [cause for option, cause in known.items() if cause and option in chosen]

    def named_causes(self, roll: str) -> Odds | None:
        """Give their names for the roll's button, where they follow the chips as its chance does."""

        def label(chosen: frozenset[str]) -> str:
            names = ", ".join(str(self.words.get(each, each)) for each in self.causes(roll, chosen))
            return names and f"{names}: {self.words['disadvantage'].lower()}"

        preset = self.preset_for(roll) - {"numb"}
        return Odds(sorted(preset), label, preset) if preset else None

    def odds(self, roll: str, label: Any) -> Odds:
        preset = self.preset_for(roll)
        return Odds((*OPTIONS, *sorted(preset)), label, preset)

    @cached_property
    def actions(self) -> dict[str, Action]:
        return {str(key): Action(str(key), self) for key in polymorph.Action}

    def door_vantage(self, chosen: frozenset[str]) -> polymorph.Vantage:
        choice = Choice.of("door", chosen)
        return polymorph.deaths_door_vantage(self.settings.tier, choice.advantage, choice.disadvantage)

    @property
    def door_odds(self) -> Odds:
        table = game_table(self.settings, "door", self.words)
        chances = {vantage: table.survival_chance(self.stats.die, vantage) for vantage in polymorph.Vantage}
        labels = {vantage: "?" if chance is None else percent(chance) for vantage, chance in chances.items()}
        return self.odds("door", lambda chosen: labels[self.door_vantage(chosen)])

    @property
    def door_causes(self) -> Odds | None:
        return self.named_causes("door")

    @property
    def own_dice(self) -> str:
        return f"d{self.stats.die}"

    @property
    def top_face_brings(self) -> str:
        return {"bright": _("success"), "twilight": _("at a cost"), "grim": _("failure")}[self.settings.tier]

    @property
    def danger_needs(self) -> str:
        return _("withstand on %(face)s+") % {"face": self.stats.danger + 1}

    @property
    def chaos_odds(self) -> str:
        die = self.stats.die
        return percent(Fraction(sum(map(polymorph.chaos_succeeds, range(1, die + 1))), die))

    @property
    def danger_odds(self) -> str:
        die = self.stats.die
        return percent(
            Fraction(sum(polymorph.withstands_danger(face + 1, self.stats.danger) for face in range(die)), die)
        )
