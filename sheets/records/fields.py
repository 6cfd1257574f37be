"""One field of one row as HTML: a control that saves itself, or plain text for those who may only read."""

from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from sheets import asides
from sheets.models import Row
from sheets.models.base import Number
from sheets.numbers import signed


def _kind(field: Any) -> str:
    if field.choices:
        return "choice"
    kinds = {Number: "number", models.BooleanField: "flag", models.TextField: "text"}
    return kinds.get(type(field), "line")


def _choices(field: Any, value: Any, look: dict[str, Any]) -> SafeString:
    blank = [("", look.get("placeholder") or "—")] if field.blank else []
    choices = [*blank, *(look.get("names") or dict(field.choices)).items()]
    options = ((key, " selected" if key == value else "", name) for key, name in choices)
    return format_html("{}", format_html_join("", '<option value="{}"{}>{}</option>', options))


def control(row: Row, name: str, campaign_id: int, label: Any, look: dict[str, Any], under: str = "") -> SafeString:
    field: Any = row._meta.get_field(name)
    kind, value = _kind(field), getattr(row, name)
    key = f"{row.kind_name()}-{row.pk}-{name}"
    place = [campaign_id, row.kind_name(), row.pk, name]
    common = format_html('id="{}" data-save="{}"', key, reverse("edit", args=place))
    if name in (*row.logged, *row.counters):
        common += format_html(' data-step="{}"', reverse("step", args=place))
    if kind != "choice" and (placeholder := look.get("placeholder")):
        common += format_html(' placeholder="{}"', placeholder)
    if kind == "choice":
        html = format_html("<select {}>{}</select>", common, _choices(field, value, look))
    elif kind == "flag":
        html = format_html('<input type="checkbox" {}{}>', common, " checked" if value else "")
    elif kind == "number":
        keyboard = mark_safe(' inputmode="numeric"' if field.low >= 0 else "")  # That keyboard has no minus.
        html = format_html('<input {} value="{}" data-number autocomplete="off"{}>', common, value, keyboard)
    elif kind == "text" or look.get("wrap"):
        # A parser drops the first line break after the tag, so the text's own must not be that one.
        html = format_html('<textarea {} rows="1"{}>\n{}</textarea>', common, " data-line" * (kind == "line"), value)
    else:
        dice = " data-dice" if field._validators else ""
        html = format_html('<input {} value="{}" autocomplete="off"{}>', common, value, dice)
    caption = format_html(
        '<label for="{}"{}>{}</label>', key, mark_safe(' class="sr"' * look.get("quiet", False)), label
    )
    return format_html('<span class="field {} {}">{}{}{}</span>', kind, look.get("class", ""), caption, html, under)


def open_aside(row: Row, name: str) -> str:
    """Warn that an aside which is not closed hides the rest of a text."""
    if not row.is_long(name) or name in row.gm_only or not asides.open_mark(text := getattr(row, name)):
        return ""
    start = Truncator(" ".join(text[text.index(asides.MARK) :][:200].split())).chars(30)
    warning = _("An aside is not closed, so readers get nothing from “%(start)s” on.") % {"start": start}
    return format_html('<span class="notice" role="status">{}</span>', warning)


def is_unset(row: Row, name: str) -> bool:
    """Say whether a number or a text still has its default, which tells a reader nothing."""
    field: Any = row._meta.get_field(name)
    return _kind(field) in ("number", "line") and getattr(row, name) == field.get_default()


def reading(row: Row, name: str, label: Any, look: dict[str, Any], drawn: str = "") -> SafeString:
    """A long text is shown only as it was `drawn` for its reader."""
    field: Any = row._meta.get_field(name)
    kind = _kind(field)
    value: Any = drawn if kind == "text" else getattr(row, name)
    if value in ("", None) or value is False:
        return mark_safe("")
    if kind == "flag":
        return format_html('<span class="badge">{}</span>', label)
    if kind == "choice":
        value = (look.get("names") or dict(field.choices))[value]
    caption = "" if look.get("quiet") else format_html('<span class="caption">{}</span>', label)
    shown = signed(value, plus=False) if kind == "number" else value
    return format_html(
        '<span class="field {} {}">{}<span class="value">{}</span></span>', kind, look.get("class", ""), caption, shown
    )
