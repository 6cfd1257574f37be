"""One game session as the display saw it. Whatever is made from this holds no secret, whoever asks for it."""

from functools import cached_property

from django.db.models import QuerySet

from sheets.models import Campaign, Event
from sheets.systems import vocabulary
from sheets.viewer import Viewer
from table.models import GameSession

MAX_ENTRIES = 2000  # Several times a long evening. The page is drawn again at every entry, so it must stay cheap.


class Evening:
    def __init__(self, campaign: Campaign, session: GameSession) -> None:
        self.campaign, self.session, self.words = campaign, session, vocabulary(campaign)
        self._public = Viewer(campaign).events()

    @property
    def is_under_way(self) -> bool:
        return self.campaign.session == self.session.number

    def _load(self, events: QuerySet[Event]) -> list[Event]:
        found = list(events.select_related("roll").defer("search", "topics"))
        for event in found:
            event.campaign = self.campaign
        return found

    @cached_property
    def _latest(self) -> list[Event]:
        events = self._public.filter(session=self.session.number, logged=True, undone=False)
        return self._load(events.order_by("-seq")[: MAX_ENTRIES + 1])

    @property
    def is_cut(self) -> bool:
        return len(self._latest) > MAX_ENTRIES

    @cached_property
    def events(self) -> list[Event]:
        """Oldest first."""
        return self._latest[:MAX_ENTRIES][::-1]

    @cached_property
    def afterwards(self) -> list[Event]:
        """Awards and levels up to the next game session: most GMs end the evening first."""
        if self.is_under_way or not self.events:
            return []
        last = self.events[-1].seq
        later = self.campaign.events.filter(session__gt=self.session.number).order_by("session", "seq")
        until = min(later.values_list("seq", flat=True).first() or self.campaign.seq, last + MAX_ENTRIES)
        events = self._public.filter(session=0, seq__range=(last, until), kind__in=("step", "level"), undone=False)
        return self._load(events.order_by("seq"))
