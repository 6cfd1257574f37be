"""Records: what a GM keeps about a campaign. Each kind declares, once, who may see it and how much of it."""

from collections.abc import Collection, Iterable
from types import SimpleNamespace
from typing import Any, ClassVar, Self

from django.db import models
from django.db.models.functions import Left, StrIndex
from django.db.models.lookups import In

from sheets.matching import Query
from sheets.models.base import Audience
from sheets.models.campaign import Campaign, Seat
from sheets.models.searched import Searched
from sheets.models.traces import give_back, rolled_in, source_of, withdraw

ALONE = "alone:"
"""Starts the topics that concern only the screens on which one row is open."""
MENTIONS = f"{ALONE}mentions"
"""Concerns all such screens, as each lists what links to its row."""


class Glimpse(SimpleNamespace):
    """All that players and the display get of a record: its id and its public fields."""


class Record(Searched):
    """The GM's alone, unless its declaration says otherwise."""

    shown_when: ClassVar[str] = ""  # The flag that shows it to everyone.
    shown_through: ClassVar[str] = ""  # The relation whose rows each show it to one seat.
    public_fields: ClassVar[tuple[str, ...]] = ()  # All that others get of one that is shown. Properties will do.
    public_through: ClassVar[tuple[str, ...]] = ()  # The hidden fields that those properties follow.
    sent_alone: ClassVar[tuple[str, ...]] = ()  # Long texts. Typing in one draws no list again.
    written_by: ClassVar[str] = ""  # The seat of a player who made it. Until it is shown, not even GMs know of it.
    closed_to_player: ClassVar[Any] = ""  # Told to a player who may not edit one, whether or not it exists.

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="%(class)ss")

    class Meta(Searched.Meta):
        abstract = True

    @classmethod
    def topic(cls) -> str:
        """Alone, it is for everyone. With ":gm" or a seat's id after it, for them only."""
        return f"{cls.kind_name()}-list"

    @classmethod
    def own_topic(cls, pk: int | str) -> str:
        """The same, for a field that is `sent_alone`."""
        return f"{ALONE}{cls.kind_name()}:{pk}"

    @property
    def writer_id(self) -> int | None:
        return getattr(self, f"{self.written_by}_id") if self.written_by else None

    def party_may_edit(self, field: str) -> bool:
        """Say whether every player may change this field now."""
        return False

    @classmethod
    def open_to_the_party(cls) -> models.Q:
        """Pick those of which every player may change a field, whenever they are shown."""
        return models.Q(pk__in=())

    @classmethod
    def shows_picture(cls, campaign: Campaign, seat: Seat | None, pk: int) -> bool:
        """Say whether a player, or the display, is shown this picture with any row of the kind."""
        return "picture_id" in cls.public_fields and cls.seen_from(campaign, seat).filter(picture=pk).exists()

    @classmethod
    def kept_from(cls, seat: Seat | None) -> models.Q:
        """What other players have written for themselves."""
        if not cls.written_by:
            return models.Q(pk__in=())
        unshared = models.Q(**{f"{cls.written_by}__isnull": False, cls.shown_when: False})
        return unshared & ~models.Q(**{cls.written_by: seat}) if seat else unshared

    def told_to(self, field: str) -> tuple[str, int | None]:
        return (Audience.WHISPER, self.writer_id) if self.writer_id else super().told_to(field)

    @property
    def is_shown(self) -> bool:
        return bool(self.shown_when and getattr(self, self.shown_when))

    @property
    def readers(self) -> set[int]:
        """The seats that it is shown to one by one."""
        if self.writer_id:
            return {self.writer_id}
        return {each.seat_id for each in getattr(self, self.shown_through).all()} if self.shown_through else set()

    @classmethod
    def retract_all(cls, rows: list[Self], changed: Collection[str]) -> set[str]:
        topics = super().retract_all(rows, changed)
        if cls.shown_when and not {"deleted", cls.shown_when}.isdisjoint(changed):
            shown = {row: not row.deleted and getattr(row, cls.shown_when) for row in rows}
            back = [row for row in rows if shown[row]]
            gone = [row for row in rows if row.deleted or (cls.shown_when in changed and not shown[row])]
            topics |= (cls.taken_back(gone) if gone else set()) | (cls.shown_again(back) if back else set())
        return topics

    @classmethod
    def taken_back(cls, rows: list[Self]) -> set[str]:
        """Withdraw what tells of these, which have just been hidden or deleted, and give the topics that follow."""
        return withdraw(rolled_in([row for row in rows if not row.deleted]))

    @classmethod
    def shown_again(cls, rows: list[Self]) -> set[str]:
        """Give back what of that should return, now that these are shown, and give the topics that follow."""
        names = {str(row) for row in rows}
        return give_back(each for each in rolled_in(rows) if source_of(each) in names)

    def glimpse(self) -> Glimpse:
        return Glimpse(pk=self.pk, **self.for_readers({name: getattr(self, name) for name in self.public_fields}))

    def topics(self, changed: Collection[str]) -> set[str]:
        topic = self.own_topic(self.pk) if changed and set(changed) <= set(self.sent_alone) else self.topic()
        shows = not {"deleted", *self.public_fields, *self.public_through}.isdisjoint(changed)
        if self.shown_when in changed or (shows and self.is_shown):
            return {f"{topic}:gm", topic}
        if self.writer_id and not self.is_shown and not self.campaign.seats.filter(pk=self.writer_id, is_gm=True):
            return {f"{topic}:{self.writer_id}"}
        return {f"{topic}:{reader}" for reader in ("gm", *(self.readers if shows else ()))}

    @classmethod
    def seen_from(cls, campaign: Campaign, seat: Seat | None) -> models.QuerySet[Any]:
        """The rows that this seat, or the display, may know of. Others than GMs must get only their glimpses."""
        rows = cls.objects.filter(campaign=campaign)
        if seat and seat.is_gm:
            return rows.exclude(cls.kept_from(seat))
        shown = models.Q(**{cls.shown_when: True}) if cls.shown_when else models.Q(pk__in=())
        if seat and cls.shown_through:
            given = {f"{cls.shown_through}__seat": seat, f"{cls.shown_through}__deleted": False}
            shown |= models.Q(pk__in=rows.filter(**given).values("pk"))
        if seat and cls.written_by:
            shown |= models.Q(**{cls.written_by: seat})
        return rows.filter(shown)

    @classmethod
    def matching(cls, campaign: Campaign, seat: Seat | None, text: str, *within: str) -> models.QuerySet[Any]:
        """Find those that match in the fields that this seat may read: only `within` these, if any are given."""
        fields = [name for name in within or cls.searched if (seat and seat.is_gm) or name in cls.public_fields]
        query = Query(text)
        rows = cls.seen_from(campaign, seat).filter(query.filter()) if fields else cls.objects.none()
        if query.words and fields and (unread := set(cls.searched) - set(fields)):  # `search` holds those too.
            doubtful = rows.exclude(**dict.fromkeys(unread, "")).values_list("pk", *fields)
            rows = rows.exclude(pk__in=[pk for pk, *texts in doubtful if not query.matches(*texts)])
        return rows

    @classmethod
    def address(cls, campaign: Campaign, pk: int) -> str:
        """Say where a search leads for this row. With nothing, that is the screen that has its panel."""
        return ""

    @staticmethod
    def named(keys: Iterable[str]) -> models.Q:
        """Pick those whose name has one of these `name_key`s."""
        return models.Q(In(Left("search", StrIndex("search", models.Value("\n")) - 1), list(keys)))
