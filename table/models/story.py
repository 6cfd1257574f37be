"""The GM's own records: game sessions, clocks and notes."""

from collections.abc import Collection
from typing import Any, Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from sheets.inputs import MAX_TEXT
from sheets.models import PAGE, Audience, Campaign, Change, Event, ListRow, Portrait, Record, Row, Seat
from sheets.models.base import Number, line, text


class GameSession(ListRow):
    file_key = "sessions"
    sets_tier = True  # So that its start records how the table stood.

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sessions")
    number = models.PositiveIntegerField()
    started = models.DateTimeField(default=timezone.now)
    attendance = models.JSONField(default=list, blank=True, help_text="The names of the players who came.")

    def topics(self, changed: Collection[str]) -> set[str]:
        return {"campaign"}


class Clock(Record):
    file_key = "clocks"
    shown_when = "shown"
    public_fields = ("name", "size", "filled")
    panels = {"dashboard": "table/_clocks.html"}
    editor = "table/_clock_editor.html"
    editable = ("name", "size", "filled", "shown")
    addable = ("name", "size")

    name = line(_("name"), blank=False)
    size = Number(_("segments"), low=2, high=24, default=6)
    filled = Number(_("filled segments"), low=0, high=24)
    shown = models.BooleanField(_("shown to players"), default=False)

    class Meta(Record.Meta):
        verbose_name = _("clock")

    def bounds(self, field: str) -> tuple[int, int]:
        return (0, self.size) if field == "filled" else super().bounds(field)

    def knock_on(self, before: Self) -> list[tuple[Row, dict[str, Any]]]:
        return [(self, {"filled": min(self.filled, self.size)})]


def _hide_announcements(row: Row, field: str, readers_pages: str) -> set[str]:
    """For good: the title that they give may be the very thing that was not to be seen."""
    sharing = Change.objects.filter(model=row.kind_name(), row=row.pk, field=field).values("event")
    events = Event.objects.filter(pk__in=sharing, kind="handout").exclude(audience=Audience.BLIND)
    topics = {event.topic for event in events}
    events.update(audience=Audience.BLIND)
    return topics | {readers_pages} if topics else topics


class Note(Record):
    """A page of the campaign's world. It has been stored under this name since there were only notes."""

    KINDS = {
        "person": _("person"),
        "place": _("place"),
        "thing": _("thing"),
        "lore": _("lore"),
        "faction": _("faction"),
    }

    file_key = "notes"
    shown_when = "shared"
    shown_through = "handouts"
    public_fields = ("name", "text", "picture_id")
    searched = ("name", "text")
    panels = {"sheet": "table/_handouts.html", "table": "table/_handouts.html"}
    editable = ("name", "text")
    addable = ("name",)

    name = line(_("title"), blank=False)
    text = text(_("text"))
    shared = models.BooleanField(_("everyone"), default=False)
    kind = models.CharField(_("kind"), max_length=10, choices=KINDS, default="lore")
    group = line(_("group"))
    gm_text = models.TextField(_("for the GM alone"), max_length=MAX_TEXT, blank=True)
    picture = models.ForeignKey(
        Portrait, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("picture")
    )

    class Meta(Record.Meta):
        verbose_name = _("note")

    def retract(self, changed: Collection[str]) -> set[str]:
        topics = set()
        if {"shared", "deleted"} & set(changed) and (self.deleted or not self.shared):
            topics = _hide_announcements(self, "shared", PAGE)
        for handout in self.handouts.all() if self.deleted and "deleted" in changed else ():
            topics |= _hide_announcements(handout, "deleted", f"{PAGE}:{handout.seat_id}")
        return topics


class Handout(ListRow):
    """A note shared with one seat."""

    campaign_path = "note__campaign"
    file_key = "handouts"

    note = models.ForeignKey(Note, models.CASCADE, related_name="handouts")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")

    def retract(self, changed: Collection[str]) -> set[str]:
        return _hide_announcements(self, "deleted", f"{PAGE}:{self.seat_id}") if self.deleted else set()

    def topics(self, changed: Collection[str]) -> set[str]:
        return {f"{Note.topic()}:gm", f"{Note.topic()}:{self.seat_id}"}
