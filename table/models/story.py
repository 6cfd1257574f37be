"""The GM's own records: game sessions, clocks and notes."""

from collections.abc import Collection
from typing import Any, Self

from django import forms
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from sheets.inputs import Whole
from sheets.models import Campaign, ListRow, Row, Seat
from sheets.models.base import Number, line, text


class GameSession(ListRow):
    sets_tier = True  # So that its start records how the table stood.

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sessions")
    number = models.PositiveIntegerField()
    started = models.DateTimeField(default=timezone.now)
    attendance = models.JSONField(default=list, blank=True, help_text="The names of the players who came.")

    def topics(self, changed: Collection[str]) -> set[str]:
        return {"campaign"}


class Clock(ListRow):
    editable = ("name", "size", "filled", "shown")
    addable = ("name", "size")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="clocks")
    name = line(_("name"), blank=False)
    size = Number(_("segments"), low=2, high=24, default=6)
    filled = Number(_("filled segments"), low=0, high=24)
    shown = models.BooleanField(_("shown to players"), default=False)

    class Meta(ListRow.Meta):
        verbose_name = _("clock")

    def bounds(self, field: str) -> tuple[int, int]:
        return (0, self.size) if field == "filled" else super().bounds(field)

    def input(self, name: str) -> forms.Field:
        return Whole(*self.bounds(name)) if name == "filled" else super().input(name)

    def knock_on(self, before: Self) -> list[tuple[Row, dict[str, Any]]]:
        return [(self, {"filled": min(self.filled, self.size)})]

    def topics(self, changed: Collection[str]) -> set[str]:
        return {"clocks:gm", "clocks"} if self.shown or "shown" in changed else {"clocks:gm"}


class Note(ListRow):
    editable = ("name", "text")
    addable = ("name",)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    name = line(_("title"), blank=False)
    text = text(_("text"))
    shared = models.BooleanField(_("everyone"), default=False)

    class Meta(ListRow.Meta):
        verbose_name = _("note")

    @property
    def readers(self) -> set[int]:
        return {handout.seat_id for handout in self.handouts.all()}

    def topics(self, changed: Collection[str]) -> set[str]:
        if self.shared or "shared" in changed:
            return {"handouts"}
        return {"handouts:gm", *(f"handouts:{seat}" for seat in self.readers)}


class Handout(ListRow):
    """A note shared with one seat."""

    campaign_path = "note__campaign"

    note = models.ForeignKey(Note, models.CASCADE, related_name="handouts")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")

    def topics(self, changed: Collection[str]) -> set[str]:
        return {"handouts:gm", f"handouts:{self.seat_id}"}
