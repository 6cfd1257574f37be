"""What a screen has missed since its cursor. Connecting, polling and live delivery are all this one function."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from django.template.loader import render_to_string
from django.utils import translation

from sheets.models import PAGE, Campaign, Character, Event
from sheets.rows import kinds
from table import log
from table.board import Board
from table.screens import Screen

MAX_BEHIND = 200  # Events. Further back than this, a fresh page is quicker.
MAX_FRAME = 300_000  # Characters. Daphne's cap on a message applies to those going out too.

Frame = dict[str, Any]


class Reading:
    """One look at a campaign's journal, shared by its screens. What is equal for several is drawn once."""

    def __init__(self, campaign: Campaign, cursors: list[int]) -> None:
        self.campaign, self.board = campaign, Board(campaign)
        self._from = min((cursor for cursor in cursors if self.reaches(cursor)), default=campaign.seq)
        self._drawn: dict[tuple[Any, ...], str] = {}
        self._characters: dict[int | None, Character | None] = {None: None}

    def reaches(self, cursor: int) -> bool:
        """A cursor ahead of the journal comes from before a restore."""
        return 0 <= self.campaign.seq - cursor <= MAX_BEHIND

    def _load(self, **filters: Any) -> list[Event]:
        return list(log.with_rolls(self.campaign.events.filter(**filters)).order_by("seq"))

    @cached_property
    def events(self) -> list[Event]:
        return self._load(seq__gt=self._from, seq__lte=self.campaign.seq) if self._from < self.campaign.seq else []

    @cached_property
    def _by_topic(self) -> dict[str, Event]:
        """These events, and the older ones whose entries they change."""
        topics = {topic for event in self.events for topic in event.topics if topic.startswith("entry:")}
        older = [seq for topic in topics if (seq := int(topic.removeprefix("entry:"))) <= self._from]
        return {event.topic: event for event in [*(self._load(seq__in=older) if older else []), *self.events]}

    @property
    def moves_seats(self) -> bool:
        """Whether anyone's right to listen may have changed."""
        return any(topic in ("seat", PAGE) for event in self.events for topic in event.topics)

    def frame(self, screen: Screen, language: str, cursor: int) -> Frame | None:
        """None if nothing that this screen may see has changed: a secret sends others not even an empty frame."""
        events = [event for event in self.events if event.seq > cursor]
        topics = {topic for event in events for topic in event.topics}
        fresh_page: Frame = {"cursor": self.campaign.seq, "refresh": True}
        if not self.reaches(cursor) or PAGE in topics:
            return fresh_page
        if screen.name == "page":
            concerned = topics & {"seat", "handouts", f"handouts:{screen.reader}"}
            return fresh_page if concerned or any(map(screen.viewer.sees, events)) else None
        with translation.override(language):
            html = "".join([*self._entries(screen, events, topics), *self._regions(screen, topics)])
        if len(html) > MAX_FRAME:
            return fresh_page
        return {"cursor": self.campaign.seq, "html": html} if html else None

    def _once(self, template: str, key: tuple[Any, ...], context: Callable[[], dict[str, Any]]) -> str:
        key = (template, translation.get_language(), *key)
        if key not in self._drawn:
            self._drawn[key] = render_to_string(template, context())
        return self._drawn[key]

    def _entries(self, screen: Screen, events: list[Event], topics: set[str]) -> Iterator[str]:
        viewer, wanted = screen.viewer, topics | {event.topic for event in events}
        for topic, event in self._by_topic.items():
            if topic in wanted and event.logged and viewer.sees(event):
                key = (event.seq, *log.standing(viewer, event))
                context = lambda event=event: log.entry_context(viewer, event, self.board.party.words)  # noqa: E731
                yield self._once("table/_entry.html", key, context)

    def _character(self, pk: int | None) -> Character | None:
        if pk not in self._characters:
            self._characters[pk] = self.campaign.characters.select_related(self.campaign.system).filter(pk=pk).first()
        return self._characters[pk]

    def _regions(self, screen: Screen, topics: set[str]) -> Iterator[str]:
        stale = list(screen.stale_regions(topics))
        lines = [topic.split(":")[2:] for topic in sorted(topics) if topic.startswith(f"row:{screen.character_id}:")]
        if not stale and not lines:
            return
        character = self._character(screen.character_id)
        if screen.character_id and character is None:
            return
        context = screen.context(self.board, character)
        who = (screen.name, screen.character_id, screen.viewer.role, context.get("mine"))
        for template, personal in stale:
            if context.get("mine") or template != "sheets/_notes.html":
                yield self._once(template, (*who, personal and screen.reader), lambda: context)
        for kind, pk in lines:
            if row := kinds()[kind]._default_manager.filter(pk=pk, character=character).first():
                row.character = character  # type: ignore[attr-defined]
                yield self._once(f"sheets/lists/_{kind}.html", (*who, pk), lambda row=row: {**context, "row": row})  # type: ignore[misc]
