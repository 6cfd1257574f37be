"""The prices that wait on the dashboard."""

from typing import Any

from django import template
from django.template import Context

from table.polymorph.prices import waiting

register = template.Library()

MOST = 12


@register.simple_tag(takes_context=True)
def waiting_prices(context: Context) -> dict[str, Any]:
    """Give the latest, and how many wait in all if those are not all."""
    prices = waiting.seen_by(context["viewer"])
    latest = waiting.with_events(context["viewer"], prices[: MOST + 1])
    return {"latest": latest[:MOST], "total": prices.count() if len(latest) > MOST else 0}
