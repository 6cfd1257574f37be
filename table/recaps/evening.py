"""One game session as the display saw it. Whatever is made from this holds no secret, whoever asks for it."""

from collections.abc import Iterator
from copy import copy
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet

from sheets.characters.party import Party
from sheets.models import Campaign, Change, Event, ListRow
from sheets.records.viewer import Viewer
from table import sessions
from table.entries import roll_of
from table.models import GameSession

MAX_ENTRIES = 2000  # Several times a long evening. The page is drawn again at every entry, so it must stay cheap.


class Evening:
    def __init__(self, campaign: Campaign, session: GameSession) -> None:
        self.campaign, self.session, self.party = campaign, session, Party(campaign)
        self.words = self.party.words
        self.first, self.last = sessions.first_seq(session), campaign.seq
        if not self.is_under_way:
            numbers = campaign.events.filter(session=session.number).order_by("seq").values_list("seq", flat=True)
            self.last = numbers.last() or 0
        self._public = Viewer(campaign).events()

    @property
    def is_under_way(self) -> bool:
        return self.campaign.session == self.session.number

    @property
    def during(self) -> Q:
        """Picks its events. Their `session` would not do, as an undone start gives its number to the next."""
        return Q(seq__range=(self.first, self.last))

    @property
    def attendance(self) -> list[str]:
        return sessions.attendance(self.session) if self.is_under_way else list(self.session.attendance)

    def _load(self, events: QuerySet[Event]) -> list[Event]:
        found = list(events.select_related("roll").defer("search", "topics"))
        for event in found:
            event.campaign, event.subject = self.campaign, self.party.subject(event)
        return found

    @cached_property
    def _latest(self) -> list[Event]:
        events = self._public.filter(self.during, logged=True, undone=False).exclude(kind="undo")
        return self._load(events.order_by("-seq")[: MAX_ENTRIES + 1])

    @property
    def is_cut(self) -> bool:
        return len(self._latest) > MAX_ENTRIES

    @cached_property
    def events(self) -> list[Event]:
        """Oldest first."""
        return self._latest[:MAX_ENTRIES][::-1]

    @cached_property
    def rolls(self) -> list[Event]:
        return [event for event in self.events if (roll := roll_of(event)) and not roll.voided]

    def afterwards(self, *kinds: str) -> list[Event]:
        """Up to the next game session: most GMs end the evening first, and hand out awards then."""
        if self.is_under_way or not self.events:
            return []
        following = self.campaign.sessions.filter(number__gt=self.session.number).order_by("number").first()
        until = min(sessions.first_seq(following) if following else self.campaign.seq, self.last + MAX_ENTRIES)
        events = self._public.filter(seq__gt=self.last, seq__lte=until, kind__in=kinds, undone=False)
        return self._load(events.order_by("seq"))

    def on_display(self, model: type[ListRow], shown_when: str) -> Iterator[tuple[Any, Any]]:
        """Each row that was on show when the evening ended, or when it was removed: as it began, and as last seen.

        Only the second may be told, as the first may have been hidden. Both come from winding the changes back.
        """
        own = model.everything.filter(campaign=self.campaign).exclude(**getattr(model, "shelved_when", {}))
        changes = Change.objects.filter(model=model.kind_name(), row__in=own.values("pk"), event__seq__gte=self.first)
        rows = own.filter(Q(deleted=False) | Q(pk__in=changes.values("row"))).in_bulk()
        last_seen: dict[int, Any] = {}
        wanted = ("row", "field", "old", "event__seq", "event__kind")
        for pk, field, old, seq, kind in changes.order_by("-id").values_list(*wanted):
            if (row := rows.get(pk)) is None:  # Added a moment ago.
                continue
            if seq <= self.last and pk not in last_seen:
                last_seen[pk] = copy(row)
            setattr(row, field, old)
            is_removal = field == "deleted" and not old and kind != "undo"
            if seq <= self.last and is_removal and last_seen[pk].deleted:
                last_seen[pk] = copy(row)
        for pk, row in sorted(rows.items()):
            seen = last_seen.get(pk, row)
            if getattr(seen, shown_when) and not seen.deleted:
                yield row, seen
