"""What the dashboard asks about prepared encounters."""

from typing import Any

from django import template
from django.template import Context

from table.models import Encounter

register = template.Library()

AT_HAND = 5


@register.simple_tag(takes_context=True)
def newest_encounters(context: Context) -> dict[str, Any]:
    viewer = context["viewer"]
    found = list(Encounter.seen_from(viewer.campaign, viewer.seat).order_by("-pk")[: AT_HAND + 1])
    return {"rows": found[:AT_HAND], "more": len(found) > AT_HAND}
