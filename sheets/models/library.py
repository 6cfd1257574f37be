"""The campaign's library: lines that any sheet can copy."""

from typing import ClassVar

from django.db import models
from django.utils.translation import gettext_lazy as _

from sheets.models.base import Number, line, text
from sheets.models.character import Item, SheetRow
from sheets.models.record import Record


class LibraryEntry(Record):
    """Each kind has the fields of the line that it is copied to, from one abstract model where there are many."""

    shown_when = "shown"
    searched = ("name", "group", "text")
    copied_to: ClassVar[type[SheetRow] | None] = None
    copied: ClassVar[tuple[str, ...]] = ("name", "text")

    name = line(_("name"), blank=False)
    group = line(_("group"))
    shown = models.BooleanField(_("shown to players"), default=False)

    class Meta(Record.Meta):
        abstract = True


class LibraryItem(LibraryEntry):
    file_key = "library_items"
    copied_to, copied = Item, Item.editable
    public_fields = ("group", *copied)
    editable = (*public_fields, "shown")

    quantity = Number(_("quantity"), low=0, high=999_999_999, default=1)
    text = text(_("text"))

    class Meta(LibraryEntry.Meta):
        verbose_name = _("item")
