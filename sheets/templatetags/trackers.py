"""For a game's own trackers and conditions. Only those in play are read, and those are public."""

from typing import Any

from django import template

from sheets.characters import trackers
from sheets.models import Campaign, Character, Gauge
from sheets.systems import SYSTEMS

register = template.Library()


@register.simple_tag
def tracked(campaign: Campaign, characters: Any) -> dict[str, Any]:
    """The shared trackers, and where each of one or several characters stands."""
    listed = [characters] if isinstance(characters, Character) else characters
    in_play = list(campaign.trackers.filter(on=True))
    personal = [each for each in in_play if not each.shared]
    gauges = list(Gauge.objects.filter(character__in=listed)) if personal else []
    return {
        "shared": [each for each in in_play if each.shared],
        "personal": personal,
        "characters": [(each, [trackers.standing(one, each, gauges) for one in personal]) for each in listed],
    }


@register.filter
def conditions_of(character: Character) -> list[tuple[Any, bool]]:
    conditions = character.campaign.conditions_in_play
    held = {each.name for each in character.afflictions.all()} if conditions else set()
    return [(each, each.name in held) for each in conditions]


@register.simple_tag
def tracker_choices(campaign: Campaign) -> dict[str, Any]:
    system = SYSTEMS[campaign.system]
    return {"refills": trackers.choices(campaign.system), "roles": system.roles, "rolls": system.hinderable}


@register.filter
def refills_at(campaign: Campaign, moment: str) -> bool:
    return campaign.trackers.filter(on=True, refills=moment).exists()
