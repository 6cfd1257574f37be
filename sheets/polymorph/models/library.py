"""Polymorph's kinds of library entry."""

from django.utils.translation import gettext_lazy as _

from sheets.models import LibraryEntry
from sheets.models.base import text
from sheets.polymorph.models.persona import Feature


class LibraryClass(LibraryEntry):
    only_in = "polymorph"
    file_key = "library_classes"
    public_fields = ("group", *LibraryEntry.copied)
    editable = (*public_fields, "shown")

    text = text(_("text"))

    class Meta(LibraryEntry.Meta):
        verbose_name = _("Class")


class LibraryFeature(LibraryEntry):
    only_in = "polymorph"
    file_key = "library_features"
    copied_to, copied = Feature, Feature.editable
    public_fields = ("group", *copied)
    editable = (*public_fields, "shown")

    text = text(_("text"))

    class Meta(LibraryEntry.Meta):
        verbose_name = _("Feature")
