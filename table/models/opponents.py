"""What the party is up against. Players learn a revealed one's name, and whether it is down."""

import re
from collections.abc import Collection
from typing import Any, ClassVar, Self

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from sheets.models import Campaign, Character, Portrait, Seat, Shelved
from sheets.models.base import line, text
from sheets.models.library import shelf_index
from sheets.models.traces import Traces
from table.models.rolls import Roll


def stem(name: str) -> str:
    """What copies share: the name without its number."""
    return re.sub(r" [0-9]+$", "", name)


class Opponent(Shelved):
    shown_when = "revealed"
    public_fields = ("name", "is_down", "is_ally", "picture_id")
    editor = "table/_opponent_editor.html"

    # The saved ones are the bestiary.
    shelf_title, shelf_place = _("Bestiary"), 60
    shelved_when, never_shown = {"saved": True}, True
    searched: ClassVar[tuple[str, ...]] = ("name", "group", "text")
    grouped_by = ("group",)
    in_a_fight: ClassVar[tuple[str, ...]] = ("revealed",)
    tags_template, controls_template = "table/bestiary/_tags.html", "table/bestiary/_controls.html"

    name = line(pgettext_lazy("of a person", "name"), blank=False)
    revealed = models.BooleanField(_("revealed"), default=False)
    saved = models.BooleanField(default=False, help_text="Kept as a pattern for later fights, and not in this one.")
    group = line(_("group"))
    text = text(_("notes"))
    picture = models.ForeignKey(
        Portrait, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("picture")
    )

    numbers: tuple[str, ...]  # What the GM gives to make one.
    lists: tuple[str, ...] = ()  # The relations whose rows are copied with it.

    class Meta(Shelved.Meta):
        abstract = True
        indexes = [
            models.Index(fields=["campaign"], condition=models.Q(saved=False), name="%(class)s_fighting"),
            shelf_index("saved", "group"),
        ]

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

    @property
    def is_out(self) -> bool:
        """Whether harm is lost on it."""
        return self.deleted or self.is_down

    @property
    def hides_numbers(self) -> bool:
        return True

    @property
    def is_ally(self) -> bool:
        return False

    @property
    def has_a_sheet(self) -> bool:
        """Whether it stands for a character of the GM's, and so cannot be copied."""
        return False

    @classmethod
    def may_stand_for(cls, character: Character) -> bool:
        """Say whether the GM may bring this character into a fight."""
        return False

    @classmethod
    def load_sheets(cls, rows: list[Self], party: Any) -> None:
        """Give those that stand for characters their sheets, so that drawing them makes no query."""

    def has_turned(self, changed: Collection[str]) -> bool:
        """Say whether this change may have put it out of the fight, or brought it back."""
        return not self.saved and not {"deleted", *self.public_through}.isdisjoint(changed)

    @classmethod
    def retract_all(cls, rows: list[Self], changed: Collection[str]) -> set[str]:
        turned = [row for row in rows if row.has_turned(changed)]
        offers = Roll.open_at(turned[0].campaign_id, [row.pk for row in turned]) if turned else set()
        return super().retract_all(rows, changed) | offers

    @classmethod
    def taken_back(cls, rows: list[Self]) -> set[str]:
        """One that leaves the field in the open stays in the story."""
        topics, stage = set(), rows[0].campaign.stages.last()
        for revealed in (True, False):
            if stage and (alike := [row for row in rows if row.revealed == revealed]):
                topics |= stage.take_off(Traces(alike), keep_entries=revealed)
        return topics

    def editor_template(self) -> list[str]:
        return ["table/bestiary/_editor.html" if self.saved else self.editor]

    def siblings(self) -> models.QuerySet[Any]:
        return super().siblings().filter(saved=self.saved)

    def complete(self) -> None:
        """Work out what follows from a new one's `numbers`."""

    def refresh(self) -> None:
        """Ready a copy for a new fight."""
