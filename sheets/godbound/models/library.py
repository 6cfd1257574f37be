"""Godbound's kinds of library entry."""

from collections.abc import Iterable
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from sheets.godbound.models.defences import Defences
from sheets.godbound.models.lines import Artifact, Fact, Gift, Language, Weapon, Word
from sheets.godbound.models.projects import Project
from sheets.godbound.models.shared_fields import ArtifactFields, Power, WeaponFields
from sheets.godbound.words import FACT_KINDS
from sheets.matching import name_key
from sheets.models import LibraryEntry
from sheets.models.base import Number, text
from sheets.models.library import shelf_index
from sheets.terms import phrase_lazy


class LibraryWord(LibraryEntry, Defences):
    only_in = "godbound"
    file_key = "library_words"
    shelf_title, shelf_term, shelf_place = phrase_lazy("[Words]"), "words", 10
    named_by = {"": "word"}
    tags_template = "sheets/godbound/_word_tags.html"
    fields_template = "sheets/godbound/_defence_fields.html"
    copied_to, copied = Word, (*LibraryEntry.copied, *Defences.DEFENCES)
    public_fields = ("group", *copied)
    editable = (*public_fields, "shown")

    text = text(_("text"))

    class Meta(LibraryEntry.Meta):
        verbose_name = phrase_lazy("[Word]")


class LibraryPower(LibraryEntry, Power):
    only_in = "godbound"
    file_key = "library_powers"
    shelf_title, shelf_place = _("Powers"), 20
    searched = (*LibraryEntry.searched, "word")
    grouped_by = ("group", "word")
    named_by = Gift.named_by
    tags_template = "sheets/godbound/_power_tags.html"
    fields_template = "sheets/godbound/_power_fields.html"
    copied_to, copied = Gift, ("name", *Power.OWN)
    public_fields = ("group", *copied)
    editable = (*public_fields, "shown")

    class Meta(LibraryEntry.Meta):
        indexes = [
            shelf_index("group", "word", "shown"),
            models.Index(fields=["campaign", "group", "word", "deleted", "shown"], name="librarypower_groups"),
        ]
        verbose_name = _("power")

    @classmethod
    def other_labels(cls, words: dict[str, Any]) -> list[tuple[Any, str]]:
        return [(words["essence"], "cost"), (phrase_lazy(_("%(word)s, art or [artifact]"), word=words["word"]), "word")]

    def is_among(self, lines: Iterable[Any]) -> bool:
        """Two Words may each have a gift of one name. One that was typed with no Word may be either."""
        return super().is_among(line for line in lines if name_key(line.word) in ("", name_key(self.word)))


class LibraryArtifact(LibraryEntry, ArtifactFields):
    only_in = "godbound"
    file_key = "library_artifacts"
    shelf_title, shelf_place = phrase_lazy("[Artifacts]"), 30
    tags_template = "sheets/library/godbound/_artifact_tags.html"
    copied_to, copied = Artifact, ("name", *ArtifactFields.OWN)
    public_fields = ("group", *copied)
    editable = (*public_fields, "shown")

    class Meta(LibraryEntry.Meta):
        verbose_name = phrase_lazy("[artifact]")

    @classmethod
    def parts(cls, name: str) -> list[tuple[type[LibraryEntry], dict[str, Any]]]:
        return [(LibraryPower, {"source": "artifact", "word": name})]


class LibraryWeapon(LibraryEntry, WeaponFields):
    only_in = "godbound"
    file_key = "library_weapons"
    shelf_title, shelf_place = _("Weapons"), 40
    tags_template = "sheets/library/godbound/_weapon_tags.html"
    copied_to, copied = Weapon, ("name", *WeaponFields.OWN)
    repeats = True
    public_fields = ("group", *copied)
    editable = (*public_fields, "shown")

    class Meta(LibraryEntry.Meta):
        verbose_name = _("weapon")


class LibraryFact(LibraryEntry):
    only_in = "godbound"
    file_key = "library_facts"
    shelf_title, shelf_place = phrase_lazy("[Facts]"), 46
    tags_template = "sheets/library/godbound/_fact_tags.html"
    copied_to, copied = Fact, ("name", "kind", "text")
    public_fields = ("group", *copied)
    editable = (*public_fields, "shown")

    kind = models.CharField(_("kind"), max_length=12, choices=FACT_KINDS, default="learned")
    text = text(_("text"))

    class Meta(LibraryEntry.Meta):
        verbose_name = phrase_lazy("[Fact]")


class LibraryLanguage(LibraryEntry):
    only_in = "godbound"
    file_key = "library_languages"
    shelf_title, shelf_place = _("Languages"), 47
    copied_to = Language
    public_fields = ("group", *LibraryEntry.copied)
    editable = (*public_fields, "shown")

    text = text(_("text"))

    class Meta(LibraryEntry.Meta):
        verbose_name = _("language")


class LibraryProject(LibraryEntry):
    """What a project asks for, without what a hero has paid."""

    only_in = "godbound"
    file_key = "library_projects"
    shelf_title, shelf_place = phrase_lazy("[Projects]"), 48
    tags_template = "sheets/library/godbound/_project_tags.html"
    copied_to, copied = Project, ("name", "scope", "resistance", "difficulty", "text")
    repeats = True
    public_fields = ("group", *copied)
    editable = (*public_fields, "shown")

    scope = models.IntegerField(_("scope"), choices=Project.SCOPES, default=1)
    resistance = Number(pgettext_lazy("to a project", "resistance"), low=0, high=999)
    difficulty = models.IntegerField(_("difficulty"), choices=Project.DIFFICULTIES, default=1)
    text = text(_("text"))

    class Meta(LibraryEntry.Meta):
        verbose_name = phrase_lazy("[project]")
