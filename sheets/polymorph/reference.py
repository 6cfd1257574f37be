"""Polymorph's numbers, for the reference and the printed sheet."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from django.http import QueryDict

from rules import polymorph
from sheets.numbers import percent, span
from sheets.polymorph.sheet import HINDERED_BY, range_label
from sheets.polymorph.words import ASPECTS, CONDITIONS


def tier_ranges(players: int) -> dict[str, str]:
    """The values of Darkness in each tier."""
    values: dict[str, list[int]] = {str(tier): [] for tier in polymorph.Tier}
    for darkness in range(3 * players + 1):
        values[polymorph.tier(darkness, players)].append(darkness)
    return {tier: f"{each[0]}+" if tier == "grim" else span(each[0], each[-1]) for tier, each in values.items()}


@dataclass(frozen=True)
class Chance:
    tier: str
    unpaid: Fraction
    with_price: Fraction

    @property
    def plain(self) -> str:
        return percent(self.unpaid)

    @property
    def paid(self) -> str:
        return percent(self.with_price) if self.with_price != self.unpaid else ""


def chances(die: int, action: str, settings: Any, competent: bool = False, vantage: str = "none") -> list[Chance]:
    def chance(tier: str, pays: bool) -> Fraction:
        return polymorph.chance(die, action, tier, competent, pays, vantage, top_face_first=settings.top_face_first)

    return [Chance(str(tier), chance(tier, False), chance(tier, True)) for tier in polymorph.Tier]


def numbers(settings: Any, asked: QueryDict) -> dict[str, Any]:
    """`asked` may choose competence and a vantage for the chart."""
    competent = bool(asked.get("competent"))
    vantage = next((str(each) for each in polymorph.Vantage if each == asked.get("vantage")), "none")
    roles = [
        {
            "die": die,
            "key": f"d{die}",
            "hearts": polymorph.max_hearts(die),
            "stars": polymorph.max_stars(die),
            "chances": {str(each): chances(die, each, settings, competent, vantage) for each in polymorph.Action},
        }
        for die in polymorph.DICE
    ]
    about = settings.campaign.about
    return {
        "roles": roles,
        "competent": competent,
        "vantage": vantage,
        "actions": [{"key": key, "faces": range_label(key), "use": about[key]} for key in map(str, polymorph.Action)],
        "tiers": tier_ranges(settings.players),
        "aspects": ASPECTS,
        "hindered": HINDERED_BY,
        "conditions": dict.fromkeys(CONDITIONS, "") | {key: roll for roll, key in HINDERED_BY.items()},
        "flush": span(*_flush(settings.players)),
    }


def _flush(players: int) -> tuple[int, int]:
    values = [each for each in range(3 * players + 1) if polymorph.wealth(each, players) == "flush"]
    return values[0], values[-1]
