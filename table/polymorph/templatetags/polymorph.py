from typing import Any

from django import template
from django.utils.safestring import SafeString, mark_safe

from rules.polymorph import Tier, Wealth

register = template.Library()

BAR_LETTERS = 27  # What fits beside a GM's links on a laptop.


@register.filter
def has_long_names(words: dict[str, Any]) -> bool:
    """Judge by each counter's longest name, so that no step moves the bar's buttons."""
    columns = (Tier, ["darkness"], [*Wealth, "treasure"])
    return sum(max(len(words[key]) for key in keys) for keys in columns) > BAR_LETTERS


@register.simple_tag
def darkness_track(darkness: int, players: int) -> SafeString:
    """A band of pips for each tier, with its last value under the threshold."""

    def band(first: int, last: int, limit: Any) -> str:
        marks = "".join('<i class="on"></i>' if value <= darkness else "<i></i>" for value in range(first, last + 1))
        return f'<span data-limit="{limit}">{marks}</span>'

    bands = (
        band(1, players, players)
        + band(players + 1, 2 * players, 2 * players)
        + band(2 * players + 1, 2 * players + 1, "")
    )
    return mark_safe(f'<span class="track{" crowded" * (players > 6)}" aria-hidden="true">{bands}</span>')
