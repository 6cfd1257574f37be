"""Draws what a screen has missed since its cursor. Connecting, polling and live delivery all call `Reading.frame`."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.functional import cached_property  # In Python 3.11, that of functools locks across threads.
from django.utils.translation import gettext as _

from sheets.models import PAGE, Campaign, Event
from sheets.models.record import ALONE, MENTIONS
from sheets.records.rows import records
from sheets.terms import own_words
from table import log
from table.live.board import Board
from table.live.screens import regions_of
from table.live.sight import Screen, Sight
from table.regions import ALL, Context, Region

MAX_BEHIND = 200  # Events. Further back than this, a fresh page is quicker.
MAX_FRAME = 300_000  # Characters. Daphne's cap on a message applies to those going out too.

Frame = dict[str, Any]


class Reading:
    """One look at a campaign's journal, shared by its screens. What is equal for several is drawn once."""

    def __init__(self, campaign: Campaign, cursors: list[int], handed: Event | None = None) -> None:
        """A roll that this process has just written may be `handed` over, if it is all that the cursors lack."""
        self.campaign, self.board = campaign, Board(campaign)
        self._from = min((cursor for cursor in cursors if self.reaches(cursor)), default=campaign.seq)
        self._handed = handed
        self._drawn: dict[tuple[Any, ...], list[tuple[Context, str]]] = defaultdict(list)

    def reaches(self, cursor: int) -> bool:
        """Say whether the feed can serve this cursor. One ahead of the journal comes from before a restore."""
        return 0 <= self.campaign.seq - cursor <= MAX_BEHIND

    @cached_property
    def events(self) -> list[Event]:
        found, seq = [], self.campaign.seq
        if event := self._handed:
            # As the database would give them.
            event.data, event.roll.answers = json.loads(json.dumps([event.data, event.roll.answers]))
            found = [event]
        elif self._from < seq:
            found = list(log.with_rolls(self.campaign.events.filter(seq__gt=self._from, seq__lte=seq)).order_by("seq"))
        self.board.keep(found)
        return found

    def _topics(self, events: list[Event]) -> set[str]:
        """Gather the events' topics. An offer to rescue a roll also follows what its character has left to pay with."""
        topics, kinds = {topic for event in events for topic in event.topics}, self.board.play.rescue_topics
        for roll in self.board.rescuable if topics.intersection(kinds) else ():
            if topics.intersection(f"{kind}:{roll.event.character_id}" for kind in kinds):
                topics.add(roll.event.topic)
        return topics | {event.topic for event in events if event.logged}

    @property
    def moves_seats(self) -> bool:
        """Say whether anyone's right to listen may have changed."""
        return any(topic in ("seat", PAGE) for event in self.events for topic in event.topics)

    @property
    def fresh_page(self) -> Frame:
        return {"cursor": self.campaign.seq, "refresh": True}

    @property
    def other_history(self) -> Frame:
        """Give the frame for a screen that shows what a restore has taken away."""
        return {**self.fresh_page, "restored": True}

    def frame(self, screen: Screen, language: str, cursor: int, wanted: Collection[str] = ()) -> Frame | None:
        """Draw the stale regions, and those of the `wanted` topics.

        None if nothing that this screen may see has changed: a secret sends others not even an empty frame.
        """
        events = [event for event in self.events if event.seq > cursor]
        topics = self._topics(events).union(wanted)
        if not self.reaches(cursor) or topics & {PAGE, f"{PAGE}:{screen.reader}"}:
            return self.fresh_page | _given(screen, language, events)
        if screen.name == "page" or screen.name.startswith(ALONE):
            return self.fresh_page if _concerns(screen, events, topics) else None
        with translation.override(language), own_words(self.campaign):
            html = "".join(self._regions(Sight(screen, self.board), topics))
        if len(html) > MAX_FRAME and not wanted:
            return self.fresh_page
        return {"cursor": self.campaign.seq, "html": html} if html else None

    def _regions(self, sight: Sight, topics: set[str]) -> Iterator[str]:
        screen = sight.screen
        drawn: dict[str, set[str]] = {}  # The keys of each template's rows that are taken care of, or ALL.
        for region in regions_of(screen.name, self.campaign.system).values():
            done = drawn.get(region.within, set())
            keys = set() if ALL in done else _keys(region, screen, topics) - done
            drawn[region.template] = keys | done
            if keys and not (region.varies_by and screen.character_id and not sight.character):
                yield from self._draw(sight, region, sorted(keys))

    def _draw(self, sight: Sight, region: Region, keys: list[str]) -> Iterator[str]:
        drawn = self._drawn[translation.get_language(), region.template, *_audience(sight, region)]
        if drawn and not region.rows:
            yield drawn[0][1]
        elif (loaded := sight.load(region.load)) is not None:
            for row in region.rows(sight, keys) if region.rows else [{}]:
                html = next((html for earlier, html in drawn if earlier == row), None)
                if html is None:
                    basics = sight.basics if region.varies_by else {}
                    drawn.append((row, html := render_to_string(region.template, {**basics, **loaded, **row})))
                yield html


def _keys(region: Region, screen: Screen, topics: set[str]) -> set[str]:
    """Find what stands for "*" in those of a region's topics that have come up. A topic with no "*" is about ALL."""
    keys: set[str] = set()
    for pattern in region.patterns:
        own = pattern.format(c=screen.character_id, s=screen.reader) if "{" in pattern else pattern
        if own.endswith("*"):
            keys.update(topic[len(own) - 1 :] for topic in topics if topic.startswith(own[:-1]))
        elif own in topics:
            keys.add(ALL)
    return keys


def _audience(sight: Sight, region: Region) -> Iterator[Any]:
    screen = sight.screen
    if "screen" in region.varies_by:
        yield screen.name
    if "role" in region.varies_by:
        yield screen.viewer.role
    if "seat" in region.varies_by:
        yield screen.viewer.seat_id
    if "character" in region.varies_by:
        yield screen.character_id, sight.mine, "{s}" in region.topics and screen.viewer.seat_id


def _given(screen: Screen, language: str, events: list[Event]) -> Frame:
    """Name the character that someone else has just given to this player, for their page to open."""
    viewer = screen.viewer
    for event in reversed(events) if viewer.role == "player" else ():
        given = event.character if event.kind in ("give", "create") and event.seat_id != viewer.seat_id else None
        if given and viewer.owns(given) and not (given.companion or given.retired or given.deleted):
            with translation.override(language):
                text = _("You now play: %(name)s.") % {"name": given.name}
                return {"given": {"url": given.get_absolute_url(), "text": text, "link": _("Open the sheet")}}
    return {}


def _concerns(screen: Screen, events: list[Event], topics: set[str]) -> bool:
    """Say whether a plain page must be fetched again. The page of one row is named by that row's topic."""
    own = ["prompts", *[screen.name, MENTIONS] * (screen.name != "page")]
    own += [model.topic() for model in records(screen.viewer.campaign.system)]
    news = (event for event in events if event.logged or not _is_typing(event))
    return bool(topics & {"seat", *own, *(f"{each}:{screen.reader}" for each in own)}) or any(
        map(screen.viewer.sees, news)
    )


def _is_typing(event: Event) -> bool:
    return bool(event.topics) and all(topic.startswith(ALONE) for topic in event.topics)
