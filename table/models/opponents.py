"""What the party is up against. Players learn a revealed one's name, and whether it is down."""

from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from sheets.models import Campaign, Portrait, Record, Seat
from sheets.models.base import line, text


class Opponent(Record):
    shown_when = "revealed"
    public_fields = ("name", "is_down", "picture_id")
    last_in_files = ("group", "text", "picture")
    editor = "table/_opponent_editor.html"

    name = line(pgettext_lazy("of a person", "name"), blank=False)
    revealed = models.BooleanField(_("revealed"), default=False)
    saved = models.BooleanField(default=False, help_text="Kept as a pattern for later fights, and not in this one.")
    group = line(_("group"))
    text = text(_("notes"))
    picture = models.ForeignKey(
        Portrait, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("picture")
    )

    numbers: tuple[str, ...]  # What the GM gives to make one.

    class Meta(Record.Meta):
        abstract = True

    @classmethod
    def topic(cls) -> str:
        return "opponents"

    @classmethod
    def seen_from(cls, campaign: Campaign, seat: Seat | None) -> models.QuerySet[Any]:
        rows = super().seen_from(campaign, seat)
        return rows if seat and seat.is_gm else rows.filter(saved=False)

    @property
    def is_shown(self) -> bool:
        return self.revealed and not self.saved

    @property
    def is_down(self) -> bool:
        raise NotImplementedError

    def siblings(self) -> models.QuerySet[Any]:
        return super().siblings().filter(saved=self.saved)

    def refresh(self) -> None:
        """Ready a copy for a new fight."""
