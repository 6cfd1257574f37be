"""Tags for the stage."""

from typing import Any

from django import template
from django.template import Context

from sheets.records.viewer import Viewer
from table.entries import Entry, describe

register = template.Library()

LINE = 60  # Characters. A short line takes as much room as a full one.


@register.simple_tag(takes_context=True)
def recalled(context: Context, stage: Any) -> Entry | None:
    """The roll that it recalls, if the whole table may see it."""
    rolls = Viewer(context["campaign"]).events().select_related("roll")
    event = rolls.filter(seq=stage.entry, roll__isnull=False).first()
    return describe(event, context["words"]) if event else None


@register.filter
def bulk(text: str) -> str:
    """A display cannot be scrolled, so a longer text is set smaller."""
    lines = sum(len(line) // LINE + 1 for line in text.splitlines() if line.strip())
    return "short" if lines <= 4 else "medium" if lines <= 7 else "long" if lines <= 20 else "overlong"
