"""Screens, and the regions that the feed draws again when one of their topics comes up.

In a topic, {c} stands for the sheet's character, and {s} for the viewer: "gm", "display" or a seat's id.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from sheets.models import Character
from sheets.systems import SYSTEMS
from sheets.viewer import Viewer
from sheets.views.pages import common
from table.board import Board, Sight

_ODDS = "darkness seat persona hero"
_PARTY = f"{_ODDS} character fact feature commitment weapon round"
_PROMPTS = {"table/_prompts.html": f"prompts:{{s}} {_ODDS} gift character"}
_SCENE = {"table/_scene.html": "waiting opponents clocks round character"}
_HANDOUTS = {"table/_handouts.html": "handouts handouts:{s}"}
_REQUESTS = {"table/_requests.html": "prompts:{s} character"}
_PEOPLE = {"table/_choices.html": "character campaign", "table/_whisper.html": "seat"}

REGIONS = {
    "sheet": {
        "sheets/_identity.html": "character:{c} seat",
        "sheets/_description.html": "description:{c}",
        "sheets/_notes.html": "notes:{c}",
        **_PROMPTS, **_SCENE, **_HANDOUTS, **_PEOPLE,
    },
    "table": {"table/_party.html": f"{_PARTY} opponents", **_PROMPTS, **_SCENE, **_HANDOUTS, **_REQUESTS, **_PEOPLE},
    "display": {"table/_party.html": _PARTY, **_SCENE},
    "dashboard": {
        "table/_party.html": f"{_PARTY} opponents",
        "table/_time.html": "campaign seat round",
        "table/_seats.html": "seat",
        "table/_ask.html": "character seat",
        "table/_fight.html": "opponents:gm character round",
        "table/_clocks.html": "clocks:gm",
        **_PROMPTS, **_REQUESTS, **_PEOPLE,
    },
    "page": {},  # Any other page. It fetches itself again.
}  # fmt: skip
SHEET_REGIONS = {
    "godbound": {
        "sheets/godbound/_vitals.html": "hero:{c} commitment:{c} word:{c} round",
        "sheets/godbound/_rolls.html": "hero:{c} fact:{c} weapon:{c} opponents round",
        "sheets/godbound/_commitments.html": "commitment:{c}",
        "sheets/godbound/_numbers.html": "hero:{c} weapon:{c}",
        "sheets/godbound/_growth.html": "hero:{c} gift:{c} word:{c} project:{c}",
    },
    "polymorph": {
        "sheets/polymorph/_vitals.html": "persona:{c}",
        "sheets/polymorph/_numbers.html": "persona:{c} darkness seat",
        "sheets/polymorph/_rolls.html": "persona:{c} feature:{c} darkness seat",
    },
}
COUNTERS = {"godbound": {}, "polymorph": {"table/polymorph/_counters.html": "darkness treasure seat"}}


@cache
def _regions(screen: str, system: str) -> dict[str, list[str]]:
    regions = {**REGIONS[screen], **COUNTERS[system]}
    if screen == "sheet":
        regions |= SHEET_REGIONS[system]
        for model in SYSTEMS[system].lists:
            if model.editable:
                regions[f"sheets/lists/_{model.kind_name()}s.html"] = f"{model.kind_name()}s:{{c}}"
    return {template: topics.split() for template, topics in regions.items()}


@dataclass(frozen=True)
class Screen:
    name: str
    viewer: Viewer
    character_id: int | None = None

    @property
    def reader(self) -> str:
        return str(self.viewer.seat_id) if self.viewer.role == "player" else self.viewer.role

    def stale_regions(self, topics: set[str]) -> Iterator[tuple[str, bool]]:
        """Each template to draw again, and whether it differs from seat to seat."""
        for template, patterns in _regions(self.name, self.viewer.campaign.system).items():
            if any(pattern.format(c=self.character_id, s=self.reader) in topics for pattern in patterns):
                yield template, any("{s}" in pattern for pattern in patterns)
        if self.viewer.is_gm and topics & {"knock", "seat", "character"}:
            yield "sheets/_knocks.html", False

    def context(self, board: Board, character: Character | None = None) -> dict[str, Any]:
        context = {**common(self.viewer, board.party), "screen": self.name, "sight": Sight(board, self.viewer)}
        if character:
            sheet = board.party.sheet(character)
            context |= {"character": character, "sheet": sheet, "mine": self.viewer.plays(character)}
        return context
