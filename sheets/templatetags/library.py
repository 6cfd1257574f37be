"""What pages and sheets ask about the library."""

from typing import Any

from django import template
from django.template import Context
from django.utils.translation import gettext as _

from sheets.library import shelves

register = template.Library()


@register.simple_tag(takes_context=True)
def library_is_stocked(context: Context) -> bool:
    viewer = context.get("viewer")
    return bool(viewer and viewer.signed_in and shelves.is_stocked(viewer))


@register.simple_tag(takes_context=True)
def shelf_for(context: Context, kind: str) -> shelves.Shelf | None:
    """The shelf that feeds this kind of line, or this field."""
    viewer = context["viewer"]
    model = shelves.feeding(viewer.campaign.system, kind)
    return shelves.Shelf(viewer, model) if model else None


@register.filter
def cell(row: Any, name: str) -> Any:
    """A field's value in words."""
    value = getattr(row, name)
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return dict(row._meta.get_field(name).flatchoices).get(value, value)
