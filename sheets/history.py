"""Saying in words what an event changed on a sheet."""

from dataclasses import dataclass
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from sheets.models import Change
from sheets.rows import kinds

_RENAMED = {"class_name": "class"}


def field_label(model: Any, name: str, words: dict[str, Any]) -> Any:
    """A field's name, in the campaign's own word where it has one."""
    renamed = name in (*model.logged, "class_name", "word") and words.get(_RENAMED.get(name, name))
    return renamed or capfirst(model._meta.get_field(name).verbose_name)


@dataclass(frozen=True)
class Difference:
    what: str
    old: str = ""
    new: str = ""
    has_values: bool = False

    @property
    def is_long(self) -> bool:
        return len(self.old) + len(self.new) > 80 or "\n" in self.old + self.new


def _shown(field: Any, value: Any) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return str(dict(field.flatchoices).get(value, value))


def describe(change: Change, words: dict[str, Any]) -> Difference:
    model = kinds()[change.model]
    kind = capfirst(words.get(change.model) or model._meta.verbose_name)
    row = f"{kind} “{change.label}”" if change.label else str(kind)
    if change.field == "deleted":
        return Difference((_("%(row)s: removed") if change.new else _("%(row)s: added")) % {"row": row})
    field = model._meta.get_field(change.field)
    what = field_label(model, change.field, words)
    if change.label and change.model != "character":
        what = f"{row} · {what}"
    if field.is_relation:
        return Difference(_("%(row)s: changed") % {"row": what})
    return Difference(str(what), _shown(field, change.old), _shown(field, change.new), has_values=True)
