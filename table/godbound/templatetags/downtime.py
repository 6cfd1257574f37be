"""What templates ask about projects and factions."""

from django import template
from django.template import Context

from sheets.characters.party import Party
from table.godbound.downtime.models import Faction
from table.godbound.downtime.overview import Overview, prospects

register = template.Library()
register.simple_tag(prospects)


@register.simple_tag(takes_context=True)
def overview(context: Context) -> Overview:
    viewer = context["viewer"]
    return Overview(viewer, context.get("party") or Party(viewer.campaign))


@register.simple_tag(takes_context=True)
def faction_of(context: Context, page_id: int) -> Faction | None:
    """Only if the viewer may see its numbers."""
    return overview(context).numbers(note=page_id).get(page_id)
