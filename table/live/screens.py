"""Screens, and the regions that the feed draws again when one of their topics comes up.

In a topic, {c} stands for the sheet's character, and {s} for the viewer: "gm", "display" or a seat's id.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from sheets.library.shelves import kinds_of
from sheets.models import Character, Tracker
from sheets.records.rows import records
from sheets.records.viewer import Viewer
from sheets.systems import SYSTEMS
from sheets.views.pages import common
from table import log
from table.live.board import Board, Sight
from table.models import Clock, Note
from table.play import play_of

_PARTY = "seat character"
_PROMPTS = {"table/_prompts.html": f"prompts:{{s}} {_PARTY}"}
_SCENE = {"table/_scene.html": f"waiting opponents {Clock.topic()} character"}
_REQUESTS = {"table/_requests.html": "prompts:{s} character"}
_PEOPLE = {"table/_choices.html": "character campaign", "table/_whisper.html": "seat"}
_DOCK = {**_PROMPTS, **_PEOPLE}  # What a screen of a system's own starts with.
_CARDS = {"table/_party.html": _PARTY}

SAME_ON_EVERY_SHEET = set(_SCENE)

# The regions of each card in the party, the larger first. Each topic is followed by the card's character: "stats:12".
CARD = {"table/_card.html": "stats effects", "table/_card_state.html": ""}

# What every system has. A system adds its own through its Play, and a kind of record through its `panels`.
REGIONS = {
    "sheet": {
        "sheets/_identity.html": "character:{c} seat",
        "sheets/_description.html": "description:{c}",
        "sheets/_notes.html": "notes:{c} notes:{c}:{s}",
        "sheets/_pinned.html": "pinned:{c}",
        "sheets/trackers/_own.html": Tracker.topic(),
        "table/_own_effects.html": "effects:{c} character:{c}",
        **_PROMPTS, **_SCENE, **_PEOPLE,
    },
    "table": {**_CARDS, "table/_field.html": "opponents", **_PROMPTS, **_SCENE, **_REQUESTS, **_PEOPLE},
    "display": {**_CARDS, **_SCENE},
    "dashboard": {
        **_CARDS,
        "table/_field.html": "opponents:gm",
        "table/_time.html": "campaign seat",
        "table/_seats.html": "seat",
        "table/_ask.html": "character seat",
        "table/_fight.html": "opponents:gm character",
        **_PROMPTS, **_REQUESTS, **_PEOPLE,
    },
    "page": {},  # Any other page. It fetches itself again.
}  # fmt: skip


@cache
def _panels(screen: str, system: str) -> dict[str, str]:
    listed = (model for model in records(system) if screen in model.panels)
    return {model.panels[screen]: f"{model.topic()} {model.topic()}:{{s}}" for model in listed}


@cache
def _regions(screen: str, system: str) -> dict[str, list[str]]:
    play = play_of(system)
    regions = {**REGIONS.get(screen, _DOCK), **_panels(screen, system), **play.regions.get("all", {})}
    regions |= play.regions.get(screen, {})
    if trackers := Tracker.panels.get(screen):
        regions[trackers] += " character"
    for model in SYSTEMS[system].lists if screen == "sheet" else ():
        if model.editable:
            regions[model.template(plural=True)] = f"{model.kind_name()}s:{{c}}"
    return {template: f"{topics} {play.topics.get(template, '')}".split() for template, topics in regions.items()}


class SheetSight(Sight):
    """A sheet has little room for the log, so it starts with less of it."""

    @cached_property
    def log(self) -> log.Page:
        return log.page(self._viewer, size=log.SHEET_SIZE)


@dataclass(frozen=True)
class Screen:
    name: str
    viewer: Viewer
    character_id: int | None = None

    def __post_init__(self) -> None:
        if self.name == "table":  # Here, so that the page, its polls and its socket cannot differ.
            object.__setattr__(self, "viewer", self.viewer.at_the_table())

    @property
    def reader(self) -> str:
        return "gm" if self.viewer.runs else str(self.viewer.seat_id or "display")

    @property
    def own_topics(self) -> set[str]:
        """What a plain page follows, besides the events that its viewer sees. One row's page is named by its topic."""
        topics = [
            "prompts",
            *[self.name] * (self.name != "page"),
            *(model.topic() for model in records(self.viewer.campaign.system)),
        ]
        return {"seat", *topics, *(f"{topic}:{self.reader}" for topic in topics)}

    def stale_regions(self, topics: set[str]) -> Iterator[tuple[str, bool]]:
        """Each template to draw again, and whether it differs from seat to seat."""
        for template, patterns in _regions(self.name, self.viewer.campaign.system).items():
            if any(pattern.format(c=self.character_id, s=self.reader) in topics for pattern in patterns):
                yield template, any("{s}" in pattern for pattern in patterns)
        linked = {Note.topic(), *(model.topic() for model in kinds_of(self.viewer.campaign.system).values())}
        if self.viewer.signed_in and topics & {*linked, *(f"{topic}:{self.reader}" for topic in linked)}:
            yield "_bar_ways.html", True
        if self.viewer.is_gm and topics & {"knock", "seat", "character"}:
            yield "sheets/_knocks.html", False

    def stale_cards(self, topics: set[str]) -> dict[str, str]:
        """By a character's id, the one template that draws all that has changed on its card."""
        system = self.viewer.campaign.system
        stale: dict[str, str] = {}
        if _CARDS.keys() <= _regions(self.name, system).keys():
            for template, shared in reversed(CARD.items()):
                names = f"{shared} {play_of(system).topics.get(template, '')}".split()
                parts = (topic.partition(":") for topic in topics)
                stale |= {pk: template for name, _colon, pk in parts if pk and name in names}
        return stale

    def context(self, board: Board, character: Character | None = None) -> dict[str, Any]:
        sight = (SheetSight if self.name == "sheet" else Sight)(board, self.viewer)
        context = {**common(self.viewer, board.party), "screen": self.name, "sight": sight}
        context["panels"] = list(_panels(self.name, self.viewer.campaign.system))
        if character:
            sheet = board.party.sheet(character)
            context |= {"character": character, "sheet": sheet, "mine": self.viewer.rolls_for(character)}
        return context
