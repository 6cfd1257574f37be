"""The campaign's library: the kinds of record that it lists, and among them the lines that any sheet can copy."""

from collections.abc import Collection, Iterable
from typing import Any, ClassVar, Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from sheets import asides
from sheets.matching import Query, name_key
from sheets.models.base import Number, line, text
from sheets.models.campaign import Campaign, Seat
from sheets.models.character import Character, Item, SheetRow
from sheets.models.record import Record


def shelf_index(*fields: str) -> models.Index:
    """Make an index from which a shelf is counted and sorted, with no text read."""
    return models.Index(fields=["campaign", "sort_name", "deleted", *fields], name="%(class)s_shelf")


class Shelved(Record):
    """A kind with a shelf on the Library page. It needs a `name` and a `shelf_title`; the rest is optional."""

    shelf_title: ClassVar[Any]
    shelf_term: ClassVar[str] = ""  # The campaign's own word for that title, where it can be renamed.
    shelf_place: ClassVar[int] = 50
    shelved_when: ClassVar[dict[str, Any]] = {}  # The values that mark its rows, where the model has others too.
    never_shown: ClassVar[bool] = False  # The shelf is the GM's alone, whatever `shown_when` means elsewhere.
    head_template: ClassVar[str] = ""  # Stands above its entries.
    grouped_by: ClassVar[tuple[str, ...]] = ()  # The first of these fields that is not empty names its group.
    in_a_fight: ClassVar[tuple[str, ...]] = ()  # Editable fields that mean nothing on the shelf.
    # Templates that are given `row`: the small print under its name, more buttons, its text, and its editor's inside.
    tags_template: ClassVar[str] = ""
    controls_template: ClassVar[str] = ""
    text_template: ClassVar[str] = "sheets/library/_text.html"
    fields_template: ClassVar[str] = "sheets/library/_fields.html"

    editor = "sheets/library/_editor.html"
    most = 5000
    in_bar = True

    class Meta(Record.Meta):
        abstract = True

    @classmethod
    def shelf_order(cls) -> list[str]:
        """Sort by name, and namesakes as the shelf's index does. Otherwise SQLite may sort the whole shelf."""
        indexed = (each.fields[1:] for each in cls._meta.indexes if each.name.endswith("_shelf"))
        return [*next(indexed, ["sort_name"]), "pk"]

    def follow(self, given: Collection[str]) -> None:
        """Work out the rest of a new entry, of which these fields were given."""
        self.mend()

    def as_glimpsed(self) -> Self:
        """A blank row filled from the glimpse, so that it can put its choices into words."""
        stored = {"pk", *(field.name for field in self._meta.fields)}
        return type(self)(**{name: value for name, value in vars(self.glimpse()).items() if name in stored})

    @property
    def other_fields(self) -> list[str]:
        """Those that the editor's frame leaves to `fields_template`."""
        return [name for name in self.editable if name not in ("name", "group", "text", self.shown_when)]

    @classmethod
    def other_labels(cls, words: dict[str, Any]) -> list[tuple[Any, str]]:
        """List the labels in its editor that are not their fields' own, each with its field."""
        return []


class LibraryEntry(Shelved):
    """Each kind has the fields of the line that it is copied to, from one abstract model where there are many."""

    shown_when = "shown"
    searched: ClassVar[tuple[str, ...]] = ("name", "group", "text")
    grouped_by: ClassVar[tuple[str, ...]] = ("group",)
    copied_to: ClassVar[type[SheetRow] | None] = None
    copied: ClassVar[tuple[str, ...]] = ("name", "text")
    fills: ClassVar[str] = ""  # For a kind that is no line: the field of a sheet that takes its name.
    repeats: ClassVar[bool] = False  # A sheet may have a use for two of one entry.
    veils: ClassVar[tuple[str, ...]] = (asides.MARK,)  # A text that holds one may have more than its glimpse.

    name = line(_("name"), blank=False)
    group = line(_("group"))
    shown = models.BooleanField(_("shown to players"), default=False)

    class Meta(Shelved.Meta):
        abstract = True
        indexes = [shelf_index("group", "shown")]

    @classmethod
    def parts(cls, name: str) -> "list[tuple[type[LibraryEntry], dict[str, Any]]]":
        """What goes to a sheet and back with the one of this name: each kind, and the values that mark its rows."""
        return []

    @classmethod
    def matching(cls, campaign: Campaign, seat: Seat | None, text: str, *within: str) -> models.QuerySet[Any]:
        """A player finds an entry only by what its glimpse holds."""
        found = super().matching(campaign, seat, text, *within)
        if (seat and seat.is_gm) or "text" not in (within or cls.searched) or not (query := Query(text)).words:
            return found
        veiled = found.filter(models.Q(*(("text__contains", mark) for mark in cls.veils), _connector=models.Q.OR))
        read = [row.glimpse() for row in veiled.defer("search")]
        unfound = [each.pk for each in read if not query.matches(*(getattr(each, name) for name in cls.searched))]
        return found.exclude(pk__in=unfound)

    def line_for(self, character: Character) -> Any:
        """Make its copy for a sheet. Its asides stay behind."""
        line: Any = self.copied_to
        return line(character=character, **self.for_readers({name: getattr(self, name) for name in self.copied}))

    def is_among(self, lines: Iterable[Any]) -> bool:
        """Say whether one of a sheet's lines is this entry, whatever has been done to its text."""
        return any(name_key(line.name) == name_key(self.name) for line in lines)


class LibraryItem(LibraryEntry):
    file_key = "library_items"
    shelf_title, shelf_place = _("Gear"), 45
    tags_template = "sheets/library/_item_tags.html"
    copied_to, copied = Item, ("name", "quantity", "text")
    repeats = True
    public_fields = ("group", *copied)
    editable = (*public_fields, "shown")

    quantity = Number(_("quantity"), low=0, high=999_999_999, default=1)
    text = text(_("text"))

    class Meta(LibraryEntry.Meta):
        verbose_name = _("item")
