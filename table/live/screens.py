"""Each screen as a list of regions. A page loads them all, and the feed those whose topics have come up."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from sheets.characters.party import Party
from sheets.library.shelves import kinds_of
from sheets.models import LibraryTable, Record, SheetRow, Tracker
from sheets.records.cursor_marks import History
from sheets.records.viewer import Viewer
from sheets.systems import SYSTEMS
from table.live.board import Board
from table.live.loaders import entries, guide, party, prompts, scene, sheet
from table.live.loaders.party import effects, people
from table.live.loaders.scene import opponents
from table.live.sight import Screen, Sight
from table.models import Clock, Note, Opponent, Stage
from table.play import play_of
from table.regions import LAZY, Context, Loader, Region

WHOLE = "Gloaming-Whole"  # The header by which a page that is already open asks for all of itself.


def topics_of(*models: type[Record]) -> str:
    """Return the topics by which a viewer hears of changes to these kinds."""
    return " ".join(f"{model.topic()} {model.topic()}:{{s}}" for model in models)


def panel(model: type[Record], template: str) -> Region:
    """Make the region that lists a kind of record. A GM gets whole rows, and anyone else glimpses."""
    return Region(template, topics_of(model), [scene.records(model)])


_PROMPTS = Region("table/_prompts.html", "prompts:{s} seat character campaign", [prompts.prompts, prompts.copies])
_REQUESTS = Region("table/_requests.html", "prompts:{s} character", [people, prompts.requests])
_FIELD = partial(Region, "table/_field.html", load=[opponents])
_SCENE = Region(
    "table/_scene.html",
    f"waiting opponents {Clock.topic()} character",
    [people, prompts.waiting, opponents, effects, scene.shown_clocks],
    varies_by=("screen", "role"),
)
_LOG = [
    Region("table/_entry.html", "entry:*", rows=entries.numbered, varies_by=()),
    Region("table/_entries.html", load=[entries.latest]),
]
_DOCK = [
    *_LOG,
    _PROMPTS,
    Region("table/_choices.html", "character campaign", [people, scene.sessions], lazy="log-choices"),
    Region("table/_whisper.html", "seat", [party.seats], varies_by=("seat",)),
]
_FOR_ALL = partial(Region, varies_by=("screen", "role"))  # Whichever character is theirs.
_CARD = partial(_FOR_ALL, rows=party.cards)
_PARTY = [
    _FOR_ALL("table/_party.html", "seat character", [party.sheets, effects, party.ready_made]),
    _CARD("table/_card.html", "stats:* effects:*", [party.sheets, effects], within="table/_party.html"),
    _CARD("table/_card_state.html", "", [party.sheets], within="table/_card.html"),
]
_PINNED = Region("sheets/_pinned.html", "pinned:{c}", [sheet.lists(), sheet.pinned])
_PAGE_TEXT = Region(
    "world/_text.html",
    f"{Note.own_topic('*')} {LAZY}page-text-* character {Opponent.topic()}",
    rows=scene.page_texts,
    varies_by=("screen", "role"),
)
_HANDOUTS = partial(Region, "table/_handouts.html", topics_of(Note), [scene.pages_at_hand])
_AT_HAND = f"{topics_of(Note)} opened-pages"
_GUIDE = f"{_AT_HAND} campaign seat character opponents:gm prompts:gm"
_STAGE = partial(Region, topics=topics_of(Stage), load=[scene.stage])
_TABLES = Region("table/tables/_panel.html", f"{topics_of(LibraryTable)} {LAZY}tables", [scene.tables])
_TRACKERS = _FOR_ALL("sheets/trackers/_party.html", f"{topics_of(Tracker)} character", [people, party.trackers])

# What every system has. A system adds to them through its Play.
REGIONS = {
    "sheet": [
        *_DOCK,
        Region("sheets/_identity.html", "character:{c} seat", [people]),
        Region("sheets/_also_played.html", "character played:{s}", [party.also_played]),
        Region("sheets/_primer.html", "primer:{c}:{s} description:{c} stats:{c} seat", [sheet.primer]),
        Region("sheets/_description.html", "description:{c}", [sheet.description], lazy="description"),
        Region("sheets/_notes.html", "notes:{c} notes:{c}:{s}", [sheet.notes], lazy="notes"),
        _PINNED,
        Region("sheets/_stash.html", "stash", [sheet.stash], lazy="stash"),
        Region("sheets/trackers/_own.html", Tracker.topic(), [party.trackers]),
        Region("table/_own_effects.html", "effects:{c} character:{c}", [effects]),
        _SCENE,
        _STAGE("table/stage/_panel.html"),
        _HANDOUTS(lazy="handouts"),
        _PAGE_TEXT,
    ],
    "table": [*_DOCK, *_PARTY, _FIELD("opponents"), _SCENE, _STAGE("table/stage/_panel.html"), _REQUESTS, _PAGE_TEXT],
    # A player's Table page on a laptop: what the display shows, beside their own rolls.
    "wide": [
        *_DOCK,
        *_PARTY,
        _SCENE,
        _STAGE("table/stage/_display.html"),
        Region("table/_spotlight.html", load=[entries.latest_roll]),
        Region("table/_latest_roll.html", "entry:*", rows=entries.changed_latest_roll, varies_by=()),
        Region("table/_played.html", "character seat played:{s}", [party.played]),
        _TABLES,
        _HANDOUTS(),
        _PAGE_TEXT,
    ],
    "display": [*_LOG, *_PARTY, _SCENE, _STAGE("table/stage/_display.html")],
    "dashboard": [
        *_DOCK,
        *_PARTY,
        _FIELD("opponents:gm"),
        _REQUESTS,
        _PAGE_TEXT,
        Region("table/_guide.html", _GUIDE, [guide.next_step]),
        Region(
            "table/_next_step.html", "entry:*", [guide.next_step], rows=guide.after_entries, within="table/_guide.html"
        ),
        Region("table/_time.html", "campaign character seat", [people, party.seats, scene.past_sessions]),
        Region("table/_seats.html", "seat", [party.seats]),
        Region("table/_ask.html", "character seat", [people, prompts.askable]),
        Region("table/_invite.html", f"{LAZY}invitation", [party.invitation]),
        Region(
            "table/_fight.html", f"opponents:gm character {LAZY}fight", [people, opponents, effects, scene.encounters]
        ),
    ],
    # Any other page. It fetches itself again.
    "page": [
        Region("table/_prompts.html", load=[party.playing, prompts.prompts, prompts.copies]),
        Region("table/_whisper.html", load=[party.seats]),
    ],
}

# The regions that a screen's template draws in a loop, in this order.
PANELS = {
    "sheet": [_TABLES],
    "table": [_TABLES, _TRACKERS, _HANDOUTS()],
    "display": [_TRACKERS],
    "dashboard": [
        _TABLES,
        _TRACKERS,
        Region("world/_pinned.html", _AT_HAND, [scene.pages_at_hand]),
        _STAGE("table/stage/_control.html"),
        panel(Clock, "table/_clocks.html"),
    ],
}

_LIKE = {"wide": "display"}  # A screen that takes another's panels, and what a system adds to that one.


def _bar(system: str) -> list[Region]:
    return [
        Region("_bar_ways.html", topics_of(Note, *kinds_of(system).values()), [party.seated]),
        Region("table/_pause.html", "pause", varies_by=("screen", "role")),
        Region("sheets/_knocks.html", "knock seat character", [party.knocking]),
    ]


def _list(model: type[SheetRow]) -> list[Region]:
    kind, whole = model.kind_name(), model.template(plural=True)
    return [
        Region(whole, f"{kind}s:{{c}}", [partial(sheet.lines, model)], lazy=f"{kind}s"),
        Region(model.template(), f"row:{{c}}:{kind}:*", [sheet.lists()], rows=partial(sheet.line, model), within=whole),
    ]


def _panels(screen: str, system: str) -> list[Region]:
    screen = _LIKE.get(screen, screen)
    return [*PANELS.get(screen, ()), *play_of(system).panels.get(screen, ())]


def own_regions(system: str) -> list[Region]:
    """List the system's regions that a sheet shows first: its vitals and its rolls."""
    return [each for each in play_of(system).regions["sheet"] if not each.lazy]


@cache
def regions_of(screen: str, system: str) -> dict[str, Region]:
    """Return a screen's regions by their templates, each larger one before those within it."""
    play = play_of(system)
    lists = [model for model in SYSTEMS[system].lists if model.editable] if screen == "sheet" else []
    found = [*REGIONS.get(screen, _DOCK), *(region for model in lists for region in _list(model)), *_bar(system)]
    found += [*_panels(screen, system), *play.regions.get("all", ()), *play.regions.get(_LIKE.get(screen, screen), ())]
    if screen == "wide":
        found += [replace(each, load=(sheet.chosen, *each.load)) for each in (*own_regions(system), _PINNED)]
    regions = {region.template: region for region in found}
    for added in play.additions:
        if added.template in regions:
            regions[added.template] = regions[added.template].plus(added)
    return regions


def _load(sight: Sight, loaders: Iterable[Iterable[Loader]]) -> Context:
    context = dict(sight.basics)
    for each in loaders:
        context |= sight.load(each) or {}
    return context


def page_context(sight: Sight) -> Context:
    """Load a whole screen, less what a first paint leaves for later."""
    name, system = sight.screen.name, sight.campaign.system
    regions = [region for region in regions_of(name, system).values() if not region.rows]
    later = {region.template: region.lazy for region in regions if region.lazy and sight.first_paint}
    return {
        **_load(sight, (region.load for region in regions if region.template not in later)),
        "later": later,
        "panels": [region.template for region in _panels(name, system)],
        "mark": History(sight.campaign).latest,
    }


def around_a_page(viewer: Viewer, people: Party) -> Context:
    """Load what every plain page of a campaign has: its bar, and a player's prompts."""
    return page_context(Sight(Screen("page", viewer), Board(viewer.campaign, people)))


def sight_for(request: HttpRequest, name: str, viewer: Viewer, character_id: int | None = None) -> Sight:
    return Sight(Screen(name, viewer, character_id, request), first_paint=WHOLE not in request.headers)


def show(request: HttpRequest, template: str, sight: Sight, /, **more: Any) -> HttpResponse:
    return render(request, template, {**page_context(sight), **more})


def show_fragment(request: HttpRequest, template: str, sight: Sight, *within: str, **more: Any) -> HttpResponse:
    """Draw what a page loads when it is opened. It gets the data of the sheet's or dashboard's regions `within`."""
    regions = regions_of("sheet" if sight.character else "dashboard", sight.campaign.system)
    return render(request, template, {**_load(sight, [[people], *(regions[each].load for each in within)]), **more})
