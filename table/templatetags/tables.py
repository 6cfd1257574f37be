"""Tags for tables to roll on."""

from typing import Any

from django import template
from django.template import Context

from sheets.characters.party import Party
from sheets.library.shelves import Shelf
from sheets.models import LibraryTable

AT_HAND = 12  # The rest are on the Library page.

register = template.Library()


@register.simple_tag(takes_context=True)
def tables_at_hand(context: Context) -> dict[str, Any]:
    """The game's own are left out, as sheets have buttons for them."""
    shelf = Shelf(context["viewer"], LibraryTable)
    rows = list(shelf.rows.filter(replaces="").order_by("-shown", "name", "pk")[: AT_HAND + 1])
    return {"rows": [shelf.line(row) for row in rows[:AT_HAND]], "more": len(rows) > AT_HAND}


@register.simple_tag(takes_context=True)
def rollers(context: Context) -> list[tuple[int, str]]:
    """The characters whose die this viewer may roll."""
    viewer = context["viewer"]
    party = context.get("party") or Party(viewer.campaign)
    return [(each.pk, party.label(each)) for each in party.members if viewer.rolls_for(each)]
