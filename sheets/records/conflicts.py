"""No edit overwrites one that its writer never saw."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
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

    def settled(self) -> Any:
        """The value to store, or a Conflict."""
        reader, stored = self.row.input(self.field), getattr(self.row, self.field)
        if stored == self.value:
            return stored
        if isinstance(reader, Text) and reader.long:
            return self._merged(reader, stored)
        # A tick that was set and cleared again looks untouched, so the journal is asked too.
        if (self.keep or _as_read(reader, self.seen) == _as_read(reader, stored)) and not self._overtaken():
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

    def _overtaken(self) -> bool:
        changes = Change.objects.filter(model=self.row.kind_name(), row=self.row.pk, field=self.field)
        return self.seen_at is not None and changes.filter(event__seq__gt=self.seen_at).exists()


def _as_read(reader: forms.Field, value: Any) -> str:
    try:
        return str(reader.to_python(value))
    except ValidationError:  # A stored number may be out of today's range.
        return str(value)


def _shown(field: Any, value: Any) -> str:
    names = {True: _("yes"), False: _("no")} if isinstance(value, bool) else dict(field.flatchoices)
    return str(names.get(value, value))
