"""Records: what a GM keeps about a campaign. Each kind declares, once, who may see it and how much of it."""

import re
from collections.abc import Collection
from types import SimpleNamespace
from typing import Any, ClassVar

from django.db import models
from django.db.models.functions import Concat
from django.db.models.lookups import Regex

from sheets.models.base import ListRow
from sheets.models.campaign import Campaign, Seat


class Glimpse(SimpleNamespace):
    """All that players and the display get of a record: its id and its public fields."""


class Record(ListRow):
    """The GM's alone, unless its declaration says otherwise."""

    shown_when: ClassVar[str] = ""  # The flag that shows it to everyone.
    shown_through: ClassVar[str] = ""  # The relation whose rows each show it to one seat.
    public_fields: ClassVar[tuple[str, ...]] = ()  # All that others get of one that is shown. Properties will do.
    public_through: ClassVar[tuple[str, ...]] = ()  # The hidden fields that those properties follow.
    searched: ClassVar[tuple[str, ...]] = ("name",)
    panels: ClassVar[dict[str, str]] = {}  # The template that lists it on each screen.

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="%(class)ss")

    class Meta(ListRow.Meta):
        abstract = True

    @classmethod
    def topic(cls) -> str:
        """Alone, it is for everyone. With ":gm" or a seat's id after it, for them only."""
        return f"{cls.kind_name()}-list"

    @property
    def is_shown(self) -> bool:
        return bool(self.shown_when and getattr(self, self.shown_when))

    @property
    def readers(self) -> set[int]:
        """The seats that it is shown to one by one."""
        return {each.seat_id for each in getattr(self, self.shown_through).all()} if self.shown_through else set()

    def glimpse(self) -> Glimpse:
        return Glimpse(pk=self.pk, **{name: getattr(self, name) for name in self.public_fields})

    def topics(self, changed: Collection[str]) -> set[str]:
        topic = self.topic()
        shows = not {"deleted", *self.public_fields, *self.public_through}.isdisjoint(changed)
        if self.shown_when in changed or (shows and self.is_shown):
            return {f"{topic}:gm", topic}
        return {f"{topic}:{reader}" for reader in ("gm", *(self.readers if shows else ()))}

    @classmethod
    def seen_from(cls, campaign: Campaign, seat: Seat | None) -> models.QuerySet[Any]:
        """The rows that this seat, or the display, may know of. Others than GMs must get only their glimpses."""
        rows = cls.objects.filter(campaign=campaign)
        if seat and seat.is_gm:
            return rows
        shown = models.Q(**{cls.shown_when: True}) if cls.shown_when else models.Q(pk__in=())
        if seat and cls.shown_through:
            given = {f"{cls.shown_through}__seat": seat, f"{cls.shown_through}__deleted": False}
            shown |= models.Q(pk__in=rows.filter(**given).values("pk"))
        return rows.filter(shown)

    @classmethod
    def search(cls, campaign: Campaign, seat: Seat | None, text: str, *within: str) -> models.QuerySet[Any]:
        """Those with every word of the text in a field that this seat may read: one of `within`, if any are given."""
        fields = [name for name in within or cls.searched if (seat and seat.is_gm) or name in cls.public_fields]
        rows = cls.seen_from(campaign, seat) if fields else cls.objects.none()
        for word in text.replace("\0", " ").split()[:10] if fields else ():
            rows = rows.filter(Regex(_joined(fields), _in_any_case(word)))
        return rows


def _joined(fields: list[str]) -> Concat:
    """SQLite calls Python for each text that it matches, so a row is matched as one."""
    return Concat(*(part for name in fields for part in (name, models.Value(" "))), output_field=models.TextField())


def _in_any_case(word: str) -> str:
    """Spelt out, as SQLite folds only Latin letters, and PostgreSQL only those of its locale."""
    spellings = ("еЕёЁ" if letter in "её" else letter + letter.upper() for letter in word.lower()[:100])
    return "".join(f"[{each}]" if each.isalpha() else re.escape(each[0]) for each in spellings)
