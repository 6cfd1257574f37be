"""Powers and their Essence, as a sheet shows them."""

from typing import Any

from django import template

from sheets.godbound.defences import Guard
from sheets.godbound.models import Artifact, Commitment, Gift
from sheets.godbound.models.defences import Defences
from sheets.godbound.models.shared_fields import Power
from sheets.godbound.sheet import HeroSheet
from sheets.godbound.words import COSTS
from sheets.inputs import damage_dice
from sheets.models import Campaign
from sheets.numbers import signed

register = template.Library()


@register.filter
def together(points: list[Commitment]) -> list[list[Commitment]]:
    return Commitment.together(points)


@register.filter
def costs_in(power: Power, campaign: Campaign) -> list[str]:
    """With no Essence there is no cost to choose."""
    return power.costs if campaign.pieces["essence"] else power.costs[:1]


@register.filter
def cost_name(cost: str) -> Any:
    return COSTS[cost]


@register.filter
def cost_names(costs: list[str]) -> str:
    return " / ".join(str(COSTS[cost]) for cost in costs)


@register.filter
def sources(words: dict[str, Any]) -> dict[str, Any]:
    return {**Power.SOURCES, "word": words["word"]}


@register.filter
def damage_for(power: Power, sheet: HeroSheet) -> str:
    """Such as "5d8+2": the dice at this hero's level, with their modifier."""
    formula, times = damage_dice(power.dice), power.times(sheet.stats.level)
    dice = "+".join(f"{formula.sides.count(sides) * times}d{sides}" for sides in dict.fromkeys(formula.sides))
    modifier = formula.constant + (sheet.attributes[power.attribute].modifier if power.attribute else 0)
    if not dice:
        return str(max(0, modifier + formula.constant * (times - 1)))
    return dice + (signed(modifier) if modifier else "")


@register.filter
def own_defences(row: Defences) -> Guard:
    return Guard.of([row])


@register.filter
def payer_on(power: Gift, sheet: HeroSheet) -> Artifact | None:
    return sheet.payer(power)


@register.filter
def place_on_play(power: Gift) -> str:
    """Starts the id of what stands beside a pinned power."""
    return f"pinned-gift-{power.pk}-"


@register.filter
def keeping_on(power: Gift, sheet: HeroSheet) -> Commitment | None:
    """Find the point that keeps a power in use."""
    if not sheet.character.campaign.pieces["essence"]:
        return None
    kept = (each for each in sheet.commitments if each.duration == "in_use")
    return next((each for each in kept if power.name in (each.secret_name, each.purpose == "gift" and each.name)), None)
