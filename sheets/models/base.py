"""Fields with limits, and the base of every row whose changes the journal keeps."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, ClassVar, Self

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils.translation import gettext_lazy as _

from sheets import asides, inputs
from sheets.models.intents import Excess, Intents, Values

PAGE = "page"
"""The topic of changes that reshape whole screens, such as who owns a character."""


class Audience(models.TextChoices):
    PUBLIC = "public"
    SECRET = "secret"  # The GMs, the author and the reader.
    BLIND = "blind"  # The GMs alone.
    WHISPER = "whisper"  # The author and the reader alone.


class Number(models.IntegerField):
    """A whole number whose range the database checks too."""

    def __init__(self, *args: Any, low: int, high: int, **kwargs: Any) -> None:
        self.low, self.high = low, high
        kwargs.setdefault("default", max(low, 0))
        super().__init__(*args, validators=[MinValueValidator(low), MaxValueValidator(high)], **kwargs)

    def deconstruct(self) -> Any:
        name, path, args, kwargs = super().deconstruct()
        del kwargs["validators"]
        return name, path, args, {**kwargs, "low": self.low, "high": self.high}

    def db_check(self, connection: BaseDatabaseWrapper) -> str:
        return f"{connection.ops.quote_name(str(self.column))} BETWEEN {self.low} AND {self.high}"


def line(
    label: Any, *, blank: bool = True, limit: int = inputs.MAX_NAME, **kwargs: Any
) -> "models.CharField[str, str]":
    return models.CharField(label, max_length=limit, blank=blank, **kwargs)


def text(label: Any, limit: int = inputs.MAX_TEXT) -> "models.TextField[str, str]":
    return models.TextField(label, max_length=limit, blank=True)


def one_of(field: str, values: Collection[Any]) -> models.CheckConstraint:
    plain = [value if isinstance(value, int) else str(value) for value in values]
    return models.CheckConstraint(condition=models.Q(**{f"{field}__in": plain}), name=f"%(class)s_{field}")


class Row(Intents, models.Model):
    """The base of every model whose changes the journal keeps. Class attributes say how it is edited and undone."""

    # Where it lies.
    campaign_path: ClassVar[str] = "campaign"
    only_in: ClassVar[str] = ""  # The system that has such rows, where not all do.
    loaded_with: ClassVar[tuple[str, ...]] = ()  # The relations that its topics need, so that many cost one query.
    file_key: ClassVar[str] = ""  # Where its rows stand in an export.
    of_play: ClassVar[tuple[str, ...]] = ()  # Fields that tell what has happened in play. A pack leaves them behind.

    # Editing.
    editable: ClassVar[tuple[str, ...]] = ()
    editor: ClassVar[str] = ""  # The template of its editor. A line of a sheet need not name one.
    dice_in_editor: ClassVar[bool] = True  # The dice in its long texts are buttons under their fields.
    gm_only: ClassVar[tuple[str, ...]] = ()  # Editable, but not by the character's owner.
    logged: ClassVar[tuple[str, ...]] = ()  # Counters whose changes show in the log.
    logged_by_hand: ClassVar[tuple[str, ...]] = ()  # These do only when edited, as commands have words of their own.
    counters: ClassVar[tuple[str, ...]] = ()  # The other numbers in which a typed "+2" means two more.
    may_exceed: ClassVar[tuple[str, ...]] = ()  # May be typed beyond the bounds at which steps stop.

    # Labels.
    named_by: ClassVar[dict[str, str]] = {}  # Fields, and with "" the row itself, that go by a term of the campaign.
    bonus_to: ClassVar[dict[str, str]] = {}  # Fields that add to what a term names.

    # Undo.
    in_order: ClassVar[tuple[str, ...]] = ()  # Changes of these rest on each other, so the latest is undone first.
    limited: ClassVar[tuple[str, ...]] = ()  # The fields that its `excesses` depend on.
    moments: ClassVar[tuple[str, ...]] = ()  # The kinds of event whose `passing` changes it.

    class Meta:
        abstract = True

    @classmethod
    def kind_name(cls) -> str:
        return str(cls._meta.model_name)

    @property
    def sheet_of(self) -> Any:
        """The character on whose sheet this row stands, if any."""
        return None

    def editor_template(self) -> list[str]:
        """What `_editor.html` loads: the first of these that exists."""
        if self.editor:
            return [self.editor]
        if not isinstance(self, ListRow) or self.sheet_of in (None, self):
            return []
        folder = f"sheets/{self.only_in}" if self.only_in else "sheets"
        return [f"{folder}/lists/_{self.kind_name()}_editor.html", "sheets/lists/_editor.html"]

    def preload(self, seat: Any) -> None:
        """Read now what its line and its editor show this seat, so that their templates make no query."""

    @property
    def is_secret(self) -> bool:
        """Whether a sheet's file leaves it out, unless that is for the owner or the GM."""
        return False

    @property
    def is_the_partys(self) -> bool:
        """Whether every player edits its text, which can then hold no secret."""
        return bool(self.sheet_of and self.sheet_of.is_shared)

    @property
    def hides_numbers(self) -> bool:
        """Whether only GMs read how its counters move, even in an entry that others see."""
        return bool(self.sheet_of and self.sheet_of.hidden)

    def for_readers(self, values: Values) -> Values:
        """Give some of its values, by field, as they go to someone who may not edit it."""
        marked = [name for name, value in values.items() if isinstance(value, str) and asides.MARK in value]
        return {**values, **{name: asides.without_asides(values[name]) for name in marked if self.is_long(name)}}

    def is_long(self, name: str) -> bool:
        """Say whether a field is a text of many lines that people write."""
        field = self._meta.get_field(name)
        return isinstance(field, models.TextField) and field.editable

    def bounds(self, field: str) -> tuple[int, int]:
        """The range that a number keeps to now."""
        number: Any = self._meta.get_field(field)
        return number.low, number.high

    def input(self, name: str) -> forms.Field:
        """The form field that reads a typed value for this field."""
        field: Any = self._meta.get_field(name)
        if field.choices:
            return forms.TypedChoiceField(choices=field.choices, coerce=field.to_python, required=not field.blank)
        if isinstance(field, Number):
            return inputs.Whole(*((field.low, field.high) if name in self.may_exceed else self.bounds(name)))
        if isinstance(field, models.BooleanField):
            return forms.BooleanField(required=False)
        long = self.is_long(name)
        as_is = not long and inputs.holds_aside(getattr(self, name))  # A file or an earlier release put it there.
        return inputs.Text(
            field.max_length, long=long, as_is=as_is, required=not field.blank, validators=field._validators
        )

    def move(self, field: str) -> tuple[str, str]:
        """For the log: whose counter this is, and its name or the key of its term."""
        return str(self.sheet_of or (self if isinstance(self, ListRow) else "")), field

    def moves_tier(self, changed: Collection[str]) -> bool:
        """Whether changing these fields may move the campaign into another tier."""
        return False

    def told_to(self, field: str) -> tuple[str, int | None]:
        """Who learns of a change to this field, and which seat besides. Only GMs, unless a row says otherwise."""
        return Audience.BLIND, None

    def is_read_by(self, seat: Any, field: str) -> bool:
        """Whether this seat or, with none, everyone may read a field. A record says so with `seen_from` instead."""
        audience, reader = self.told_to(field)
        return audience == Audience.PUBLIC or (seat is not None and (seat.is_gm or seat.pk == reader))

    def knock_on(self, before: Self) -> "list[tuple[Row, dict[str, Any]]]":
        """Other values that follow from an edit of this row."""
        return []

    def vet(self, before: Self) -> None:
        """Refuse an edit of this row that a command would refuse."""

    def passing(self, moment: str, data: Mapping[str, Any]) -> Values:
        """Give its values after one of its `moments`, by that event's data."""
        return {}

    @classmethod
    def excesses(cls, pks: list[int]) -> Iterable[Excess]:
        """Measure the limits that these rows share with others, as they are stored now."""
        return ()

    def mend(self) -> None:
        """Work out what a campaign's file, a pack or a list has left out, where a field's default will not do."""

    def derive(self, changed: Collection[str]) -> set[str]:
        """Work out the stored fields that follow from these and that the journal does not keep. Name them."""
        return set()

    def make_way(self, changed: Collection[str]) -> None:
        """Rearrange other rows for good, just before this one is added or saved."""

    def retract(self, changed: Collection[str]) -> set[str]:
        """Hides the entries that tell of what this change has hidden, and gives the topics that follow."""
        return set()

    @classmethod
    def retract_all(cls, rows: list[Self], changed: Collection[str]) -> set[str]:
        """Do the same for rows that have just been saved together. Override this one where they may be many."""
        return {topic for row in rows for topic in row.retract(changed)}

    def topics(self, changed: Collection[str]) -> set[str]:
        """The names by which screens learn that they are out of date."""
        return {self.kind_name()}


class Living(models.Manager[Any]):
    def get_queryset(self) -> models.QuerySet[Any]:
        return super().get_queryset().filter(deleted=False)


class ListRow(Row):
    """One of a list. Deleting only marks it, so that it can be brought back."""

    addable: ClassVar[tuple[str, ...]] = ()  # The fields of its "add" form; none means that a command makes it.
    most: ClassVar[int] = inputs.MAX_ROWS  # In one list.

    deleted = models.BooleanField(default=False)

    objects = Living()
    everything: ClassVar[models.Manager[Any]] = models.Manager()

    class Meta:
        abstract = True
        ordering = ["id"]

    def __str__(self) -> str:
        return str(getattr(self, "name", ""))

    @classmethod
    def in_history(cls, deleted: bool) -> Any:
        """Give the sentence that says a row came or went."""
        return _("%(row)s: removed") if deleted else _("%(row)s: added")

    def backers(self) -> list[Any]:
        """Give the other characters who have put something into it, and would lose that with it."""
        return []

    def siblings(self) -> models.QuerySet[Any]:
        """The list that this row is one of, which has a limit."""
        parent = self.campaign_path.split("__")[0]
        return type(self).objects.filter(**{parent: getattr(self, f"{parent}_id")})
