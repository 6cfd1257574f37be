"""Saying in words what an event changed on a sheet or in a record."""

from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Prefetch
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from sheets import asides
from sheets.models import Audience, Change, Character, Event, ListRow, Record
from sheets.numbers import signed
from sheets.records.replay import touching
from sheets.records.rows import kinds
from sheets.records.text_changes import shared_ends
from sheets.records.undo import may_undo, written_by_players
from sheets.records.viewer import Viewer
from sheets.systems import vocabulary

PAGE_SIZE = 50


def field_label(model: Any, name: str, words: dict[str, Any]) -> Any:
    """A field's name, in the campaign's own word where it has one."""
    if word := words.get(model.bonus_to.get(name, "")):
        return _("%(what)s: bonus") % {"what": word}
    renamed = words.get(model.named_by.get(name, name if name in model.logged else ""))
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

    def without_asides(self) -> "Difference":
        return replace(self, old=asides.without_asides(self.old), new=asides.without_asides(self.new))

    @property
    def passages(self) -> tuple[str, str]:
        """Give the words that were cut and those that were written, without what stands around them."""
        old, new = self.old.split(), self.new.split()
        start, end = shared_ends(old, new)
        return " ".join(old[start : len(old) - end]), " ".join(new[start : len(new) - end])


def _shown(field: Any, value: Any) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, int) and value < 0:
        return signed(value)
    return str(dict(field.flatchoices).get(value, value))


def describe(change: Change, words: dict[str, Any], about: str = "character") -> Difference:
    """A field of the kind of row that the reader knows it is `about` goes without that row's name."""
    model = kinds()[change.model]
    kind = capfirst(words.get(model.named_by.get("", change.model)) or model._meta.verbose_name)
    row = _("%(kind)s “%(name)s”") % {"kind": kind, "name": change.label} if change.label else str(kind)
    if change.field == "deleted" and issubclass(model, ListRow):
        return Difference(str(model.in_history(deleted=change.new)) % {"row": row})
    field = model._meta.get_field(change.field)
    what = field_label(model, change.field, words)
    if change.label and change.model != about:
        what = f"{row} · {what}"
    if change.field == "place" or field.is_relation or not field.editable or isinstance(change.new, dict):
        return Difference(_("%(row)s: changed") % {"row": what})
    if change.at is not None:
        return Difference(str(what), f"…{change.old}…", f"…{change.new}…", has_values=True)
    return Difference(str(what), _shown(field, change.old), _shown(field, change.new), has_values=True)


@dataclass(frozen=True)
class Step:
    event: Event
    differences: list[Difference]
    may_undo: bool


def of(viewer: Viewer, subject: Character | Record, before: int | None = None) -> tuple[list[Step], int | None]:
    """A page of a sheet's or a record's history, newest first, and where the next one starts."""
    kind = subject.kind_name()
    own = subject.changes if isinstance(subject, Character) else Change.objects.filter(model=kind, row=subject.pk)
    readable = own.all() if viewer.is_gm or isinstance(subject, Character) else own.exclude(field__in=subject.gm_only)
    events = viewer.events().filter(pk__in=readable.values("event"), seq__lt=before or viewer.campaign.seq + 1)
    if isinstance(subject, Record) and not viewer.edits(subject):  # An undo may have been done while it was hidden.
        events = events.filter(kind="edit")
    changes = Change.everything.select_related("character").defer("character__notes", "character__description")
    found = list(events.order_by("-seq").prefetch_related(Prefetch("changes", changes))[: PAGE_SIZE + 1])
    written = written_by_players(change for event in found for change in event.changes.all())
    words, steps = vocabulary(viewer.campaign), []
    for event in found[:PAGE_SIZE]:
        every = list(event.changes.all())
        differences = [describe(each, words, kind) for each in _told(viewer, subject, every)]
        if not (viewer.is_gm or viewer.wrote(subject) or (event.kind == "edit" and event.seat_id == viewer.seat_id)):
            differences = [each.without_asides() for each in differences]  # They may be from before it was theirs.
        # One tap here must not take back a whole import, or the sharing of a whole group.
        in_bulk = event.kind != "edit" and any(each.model == kind and each.row != subject.pk for each in every)
        is_offered = not event.undone and event.kind not in ("create", "import")
        is_offered &= not (in_bulk and isinstance(subject, Record))
        steps.append(Step(event, differences, is_offered and may_undo(viewer, event, every, written)))
    return steps, found[PAGE_SIZE - 1].seq if len(found) > PAGE_SIZE else None


def known_to(viewer: Viewer, deleted: list[ListRow]) -> list[ListRow]:
    """Leave out of a sheet's deleted lines those that went while it was the GM's alone."""
    if viewer.is_gm or not deleted:
        return deleted
    went = Change.objects.filter(touching((row.kind_name(), row.pk) for row in deleted), field="deleted")
    last = {(kind, pk): audience for kind, pk, audience in went.values_list("model", "row", "event__audience")}
    return [row for row in deleted if last.get((row.kind_name(), row.pk)) != Audience.BLIND]


def _told(viewer: Viewer, subject: Character | Record, changes: list[Change]) -> list[Change]:
    """Pick those of one event's changes that are the subject's, and that the viewer may read."""
    if isinstance(subject, Record):
        own = [each for each in changes if (each.model, each.row) == (subject.kind_name(), subject.pk)]
        kept = subject.gm_only
    else:
        own = [each for each in changes if each.character_id == subject.pk]
        # Notes that moved to or from the GM's are in the changes of both fields.
        kept = subject.private if any(each.field == "gm_notes" for each in changes) else ()
    return [each for each in own if not each.idle and (viewer.is_gm or each.field not in kept)]
