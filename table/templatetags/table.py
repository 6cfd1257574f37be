"""Tags for the table's screens."""

from fractions import Fraction
from math import cos, sin, tau
from typing import Any

from django import template
from django.template import Context, Engine
from django.template.defaultfilters import floatformat
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from sheets import drawing, plain_links, text_dice
from sheets.models.record import Glimpse
from table import log
from table.entries import Entry, formula_text
from table.models import Clock

register = template.Library()
register.filter("formula", formula_text)


@register.inclusion_tag("table/_entry.html")
def entry(loaded: dict[str, Any]) -> dict[str, Any]:
    """Draw a log's entry from its own context alone, as the feed does."""
    return loaded


@register.simple_tag(takes_context=True)
def region(context: Context, name: str) -> SafeString:
    """Include a lazy region or, in a first paint, keep its place."""
    if element := context["later"].get(name):
        return format_html('<div id="{0}" data-lazy="{0}"></div>', element)
    return Engine.get_default().get_template(name).render(context)


@register.simple_tag
def dice(rolled: list[dict[str, Any]]) -> SafeString:
    def drawn(each: dict[str, Any]) -> str:
        css = "".join(f" {mark}" for mark in ("missed", "apart") if each.get(mark))
        dropped, negative = bool(each.get("dropped")), bool(each.get("negative"))
        return drawing.die(each["sides"], each["face"], dropped=dropped, negative=negative, css=css)

    return mark_safe("".join(map(drawn, rolled)))


@register.simple_tag
def quote_with_dice(entry: Entry, campaign_id: int) -> SafeString:
    html = plain_links.linked(text_dice.prose(entry.quote), campaign_id)
    return text_dice.as_buttons(html, campaign_id, "roll", entry.dice_of, "quote")


@register.filter
def chance(share: Fraction) -> str:
    """Give a percentage to one decimal place. What can happen never reads as 0."""
    return f"<{floatformat(0.1)}%" if 0 < share < 0.001 else f"{floatformat(round(float(share * 100), 1))}%"


@register.simple_tag
def common_dice() -> tuple[int, ...]:
    return (4, 6, 8, 10, 12, 20, 100)


@register.simple_tag
def log_kinds() -> dict[str, Any]:
    return log.KINDS


@register.simple_tag
def dial(clock: Clock | Glimpse) -> SafeString:
    def point(step: int) -> str:
        angle = tau * step / clock.size
        return f"{20 + 18 * sin(angle):.1f} {20 - 18 * cos(angle):.1f}"

    wedges = "".join(
        f'<path class="{"on" * (step < clock.filled)}" d="M20 20L{point(step)}A18 18 0 0 1 {point(step + 1)}Z"/>'
        for step in range(clock.size)
    )
    return format_html('<svg class="dial" viewBox="0 0 40 40" aria-hidden="true">{}</svg>', mark_safe(wedges))
