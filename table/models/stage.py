"""What the GM has put before the whole table."""

from collections.abc import Collection, Iterator
from itertools import groupby
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from sheets.inputs import MAX_PAGE
from sheets.models import Campaign, Change, Event, Portrait, Record, Seat
from sheets.models.base import line, text
from sheets.models.traces import Traces, withdraw


class Stage(Record):
    """One row a campaign, from its first use. It holds a copy of what was put on it, and so nothing more.

    Whether that has been taken back is read from the event that put it there, so no undo can show it again.
    """

    file_key = "stage"
    shown_when = "shown"
    public_fields = in_order = ("name", "text", "picture_id", "entry")
    searched = ()
    editable = ("shown",)

    name = line(_("title"))
    text = text(_("text"), MAX_PAGE)
    picture = models.ForeignKey(
        Portrait, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("picture")
    )
    entry = models.PositiveIntegerField(_("roll"), default=0, help_text="The number of a roll that it recalls, or 0.")
    shown = models.BooleanField(_("shown to players"), default=False)

    class Meta(Record.Meta):
        verbose_name = _("stage")

    def _changes(self) -> models.QuerySet[Change]:
        return Change.objects.filter(model=self.kind_name(), row=self.pk)

    def _showings(self) -> models.QuerySet[Event]:
        """Give the events that have put something on it."""
        events = Event.objects.filter(pk__in=self._changes().values("event"))
        return events.exclude(kind__in=("edit", "undo", "session_end"))

    @property
    def is_shown(self) -> bool:
        if not self.shown:
            return False
        standing = self._showings().filter(undone=False).values_list("data", "character__hidden")
        data, hidden = standing.order_by("pk").last() or ({}, False)
        return not data.get("withdrawn") and not hidden

    @classmethod
    def seen_from(cls, campaign: Campaign, seat: Seat | None) -> models.QuerySet[Any]:
        rows = super().seen_from(campaign, seat)
        return rows if seat and seat.is_gm else rows.filter(pk__in=[row.pk for row in rows if row.is_shown])

    def _pictures(self) -> Iterator[tuple[int, int | None]]:
        """Give each event's id, and the picture that it left on the stage."""
        picture = None
        changes = self._changes().exclude(field="text").values_list("event", "field", "new")
        for event, group in groupby(changes, lambda change: change[0]):
            picture = {field: new for _event, field, new in group}.get("picture_id", picture)
            yield event, picture

    def take_off(self, traces: Traces, *, keep_entries: bool = False) -> set[str]:
        """Take these records off the stage, now and in all that an undo could bring back, and give the topics."""
        pictures = dict(self._pictures())
        events = [
            each
            for each in self._showings().filter(traces.in_time, kind__in=("stage", "stage_picture"))
            if pictures.get(each.pk) in {None, *traces.pictures}
            and (traces.named(each, each.data["name"]) if "name" in each.data else pictures.get(each.pk))
        ]
        fresh = [event for event in events if not event.data.get("withdrawn")]
        for event in fresh:
            event.data["withdrawn"] = event.audience
        Event.objects.bulk_update(fresh, ["data"], batch_size=200)
        return (self.topics(()) if fresh else set()) | (set() if keep_entries else withdraw(events))

    def retract(self, changed: Collection[str]) -> set[str]:
        """Withdraw the entries of what has been undone. They get no mark, so that it can be done again."""
        return withdraw(self._showings().filter(undone=True), marked=False)

    def topics(self, changed: Collection[str]) -> set[str]:
        return {f"{self.topic()}:gm", *([self.topic()] if self.shown or "shown" in changed else [])}
