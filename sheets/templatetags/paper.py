"""For the printed sheet. On a blank one there is no character, so any value may be the empty string."""

from collections.abc import Sized
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from sheets.numbers import signed

register = template.Library()

ONE_PAGE = 24  # Lines.


@register.filter
def is_lengthy(sheet: Any) -> bool:
    """Say whether it runs to more pages, of which the last must not be only empty parts."""
    return bool(sheet) and len(sheet.lines) > ONE_PAGE


@register.simple_tag
def spare_lines(rows: Sized, least: int) -> SafeString:
    """Room for a pencil: enough to make up the least length of a list, and always one line."""
    return mark_safe('<div class="item"></div>' * max(1, least - len(rows)))


@register.simple_tag
def box(label: Any, value: int | str, most: int | str | None = None) -> SafeString:
    figure = signed(value, plus=False) if isinstance(value, int) else ""
    out_of = "" if most is None else format_html("<small>/ <span>{}</span></small>", most)
    return format_html(
        '<p class="box"><span class="label">{}</span><span><b>{}</b> {}</span></p>', label, figure, out_of
    )


@register.filter
def of(mapping: Any, key: str) -> Any:
    return mapping[key] if mapping else ""
