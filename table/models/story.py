"""The GM's own records: game sessions and clocks."""

from collections.abc import Collection
from typing import Any, Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from sheets import asides
from sheets.models import Audience, Campaign, ListRow, Record, Row
from sheets.models.base import Number, line, text


class GameSession(ListRow):
    file_key = "sessions"
    editable = in_order = ("recap", "recap_shared")  # In order, so that no undo shares other words than were shared.

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sessions")
    number = models.PositiveIntegerField()
    started = models.DateTimeField(default=timezone.now)
    attendance = models.JSONField(default=list, blank=True, help_text="The names of the players who came.")
    recap = text(_("In your own words"))
    recap_shared = models.BooleanField(_("shared with the players"), default=False)

    def moves_tier(self, changed: Collection[str]) -> bool:
        return True  # So that its start records how the table stood.

    @property
    def shared_recap(self) -> str:
        """The GM's own words, unless they are a draft."""
        return asides.without_asides(self.recap) if self.recap_shared else ""

    def told_to(self, field: str) -> tuple[str, int | None]:
        is_draft = field == "recap" and not self.recap_shared
        return (Audience.BLIND if is_draft else Audience.PUBLIC), None

    def topics(self, changed: Collection[str]) -> set[str]:
        return set() if set(changed) == {"recap"} else {"campaign"}


class Clock(Record):
    file_key = "clocks"
    shown_when = "shown"
    public_fields = ("name", "size", "filled")
    editor = "table/_clock_editor.html"
    editable = ("name", "size", "filled", "shown")
    addable = ("name", "size")
    of_play = ("filled", "shown")
    list_title = _("Clocks")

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
