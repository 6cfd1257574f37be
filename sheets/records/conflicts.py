"""No edit overwrites one that its writer never saw."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from sheets.inputs import Refusal, Text, read
from sheets.models import Change, Row
from sheets.records.merging import Clash, Merge


class Conflict(Exception):
    """The writer must choose. `error` says why their last choice would not do."""

    def __init__(self, clashes: list[Clash], error: str = "") -> None:
        self.clashes, self.error = clashes, error


@dataclass(frozen=True)
class Edit:
    row: Row
    field: str
    value: Any
    seen: str  # What the field showed when the writer began.
    seen_at: int | None = None  # The last event that they knew of then or, with `keep`, when shown the conflict.
    keep: str | None = None  # Their choice in a conflict: mine, theirs or both.
    seat_id: int | None = None  # The writer's.

    def settled(self) -> Any:
        """The value to store, or a Conflict."""
        reader, stored = self.row.input(self.field), getattr(self.row, self.field)
        if stored == self.value:
            return stored
        if isinstance(reader, Text) and reader.long:
            return self._merged(reader, stored)
        # A tick that was set and cleared again looks untouched, so the journal is asked too.
        if (self.keep or self._began_from(reader, stored)) and not self._overtaken():
            return stored if self.keep == "theirs" else self.value
        field = self.row._meta.get_field(self.field)
        raise Conflict([Clash([_shown(field, self.value)], [_shown(field, stored)])])

    def _merged(self, reader: Text, stored: str) -> str:
        merge = Merge(reader.to_python(self.seen), self.value, stored)
        if not merge.clashes:
            return str(read(reader, merge.text()))
        if not self.keep or self._overtaken():
            raise Conflict(merge.clashes)
        try:
            return str(read(reader, merge.text(self.keep)))
        except Refusal as refusal:
            raise Conflict(merge.clashes, str(refusal)) from refusal

    @property
    def _changes(self) -> QuerySet[Change]:
        return Change.objects.filter(model=self.row.kind_name(), row=self.row.pk, field=self.field)

    @property
    def _own_step(self) -> Q:
        """A writer knows of their own steps, even before their page shows where those led."""
        return Q(step=True, event__kind="step", event__seat=self.seat_id)

    def _began_from(self, reader: forms.Field, stored: Any) -> bool:
        """Whether the writer saw the stored value, or one that only their own steps have moved since."""
        if (seen := _as_read(reader, self.seen)) == _as_read(reader, stored):
            return True
        others = self._changes.exclude(self._own_step).values_list("pk", flat=True).last()
        return seen in map(str, self._changes.filter(pk__gt=others or 0).values_list("old", flat=True))

    def _overtaken(self) -> bool:
        others = self._changes.exclude(self._own_step)
        return self.seen_at is not None and others.filter(event__seq__gt=self.seen_at).exists()


def _as_read(reader: forms.Field, value: Any) -> str:
    try:
        return str(reader.to_python(value))
    except ValidationError:  # A stored number may be out of today's range.
        return str(value)


def _shown(field: Any, value: Any) -> str:
    names = {True: _("yes"), False: _("no")} if isinstance(value, bool) else dict(field.flatchoices)
    return str(names.get(value, value))
