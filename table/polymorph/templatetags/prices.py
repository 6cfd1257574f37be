"""The prices that wait on the dashboard."""

from typing import Any

from django import template
from django.db.models import Exists, OuterRef
from django.template import Context

from table.polymorph.prices.models import Price

register = template.Library()

MOST = 12


@register.simple_tag(takes_context=True)
def waiting_prices(context: Context) -> dict[str, Any]:
    """The latest, each with its roll's event, and how many more there are."""
    viewer = context["viewer"]
    counting = viewer.events().filter(roll__voided=False)
    waiting = Price.seen_from(viewer.campaign, viewer.seat).filter(Exists(counting.filter(seq=OuterRef("entry"))))
    waiting = waiting.filter(called=False)
    latest = list(waiting.order_by("-id")[:MOST])
    events = {event.seq: event for event in counting.filter(seq__in=[price.entry for price in latest])}
    return {
        "latest": [(price, events[price.entry]) for price in latest if price.entry in events],
        "older": waiting.count() - MOST if len(latest) == MOST else 0,
    }
