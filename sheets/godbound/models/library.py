"""Godbound's kinds of library entry."""

from django.utils.translation import gettext_lazy as _

from sheets.godbound.models.hero import Artifact, Gift, Weapon, Word
from sheets.godbound.models.shared_fields import ArtifactFields, Power, WeaponFields
from sheets.models import LibraryEntry
from sheets.models.base import text


class LibraryWord(LibraryEntry):
    only_in = "godbound"
    file_key = "library_words"
    copied_to, copied = Word, Word.editable
    public_fields = ("group", *copied)
    editable = (*public_fields, "shown")

    text = text(_("text"))

    class Meta(LibraryEntry.Meta):
        verbose_name = _("Word")


class LibraryPower(LibraryEntry, Power):
    only_in = "godbound"
    file_key = "library_powers"
    copied_to, copied = Gift, Gift.editable
    public_fields = ("group", *copied)
    editable = (*public_fields, "shown")

    class Meta(LibraryEntry.Meta):
        verbose_name = _("power")


class LibraryArtifact(LibraryEntry, ArtifactFields):
    only_in = "godbound"
    file_key = "library_artifacts"
    copied_to, copied = Artifact, Artifact.editable
    public_fields = ("group", *copied)
    editable = (*public_fields, "shown")

    class Meta(LibraryEntry.Meta):
        verbose_name = _("artifact")


class LibraryWeapon(LibraryEntry, WeaponFields):
    only_in = "godbound"
    file_key = "library_weapons"
    copied_to, copied = Weapon, Weapon.editable
    public_fields = ("group", *copied)
    editable = (*public_fields, "shown")

    class Meta(LibraryEntry.Meta):
        verbose_name = _("weapon")
