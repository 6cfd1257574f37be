"""Loads what the GM has brought to the table: opponents, clocks, the stage, tables and pages."""

from collections.abc import Iterator
from functools import partial

from sheets.library.shelves import Shelf
from sheets.models import LibraryTable, Record
from table.live.sight import Sight
from table.models import Clock, Encounter, Note, Stage
from table.regions import ALL, Context, Loader
from table.world import pages

ENCOUNTERS = 5  # At hand. The rest are on the Library page.
TABLES = 12


def opponents(sight: Sight) -> Context:
    """Load those in the fight: whole for a GM, and for all glimpses of the `revealed` and the `standing` enemies."""
    board = sight.board
    revealed = [each.glimpse() for each in board.opponents if each.is_shown] if board.fights else []
    standing = [each for each in revealed if not (each.is_down or each.is_ally)]
    whole = board.opponents if sight.viewer.is_gm else []
    unrevealed = any(not each.revealed for each in whole)
    return {"opponents": whole, "any_unrevealed": unrevealed, "revealed": revealed, "standing": standing}


def encounters(sight: Sight) -> Context:
    newest = Encounter.seen_from(sight.campaign, sight.viewer.seat) if sight.board.has(Encounter) else None
    found = [] if newest is None else list(newest.order_by("-pk")[: ENCOUNTERS + 1])
    return {"encounters": found[:ENCOUNTERS][::-1], "more_encounters": len(found) > ENCOUNTERS}


def records(model: type[Record]) -> Loader:
    """Make the loader of a kind's rows, which a template gets under the kind's name with an "s"."""
    return partial(_records, model)


def _records(model: type[Record], sight: Sight) -> Context:
    return {f"{model.kind_name()}s": sight.known(model)}


def shown_clocks(sight: Sight) -> Context:
    return {"shown_clocks": sight.shown(Clock)}


def stage(sight: Sight) -> Context:
    """Load what is on the stage, unless there is nothing in it to see."""
    shown = next((each for each in reversed(sight.shown(Stage)) if each.name or each.picture_id), None)
    return {"stage": shown, "stage_is_used": sight.viewer.is_gm and sight.board.has(Stage)}


def tables(sight: Sight) -> Context:
    """Load the first tables to roll on. The game's own are left out, as sheets have buttons for them."""
    shelf, found = Shelf(sight.viewer, LibraryTable), []
    if sight.board.has(LibraryTable):
        found = list(shelf.rows.filter(replaces="").order_by("-shown", "sort_name", "pk")[: TABLES + 1])
    lines = [shelf.line(row) for row in found[:TABLES]]
    rollers = [] if sight.first_paint else sight.party.rollers(sight.viewer, found)
    return {"tables": lines, "more_tables": len(found) > TABLES, "rollers": rollers}


def pages_at_hand(sight: Sight) -> Context:
    """Load the dashboard's pinned pages or, elsewhere, the latest handouts."""
    found = pages.at_hand(sight.viewer, sight.screen.name) if sight.board.has(Note) else []
    folded = sight.first_paint and sight.screen.name == "dashboard"
    return {"pages": found if folded else sight.board.links.draw(sight.viewer, found)}


def page_texts(sight: Sight, keys: list[str]) -> Iterator[Context]:
    """Give each page at hand that these keys name, or that has links, if something was renamed."""
    named = {key.partition(":")[0] for key in keys if key.partition(":")[2] in ("", sight.screen.reader)}
    found = [
        page
        for page in (pages.at_hand(sight.viewer, sight.screen.name) if named else ())
        if str(page.pk) in named or (ALL in named and "[[" in page.text + page.gm_text)
    ]
    return ({"page": page, "drawn": (page.html, page.gm_html)} for page in sight.board.links.draw(sight.viewer, found))


def sessions(sight: Sight) -> Context:
    return {"session_numbers": sight.board.session_numbers}


def past_sessions(sight: Sight) -> Context:
    return {"has_played": not sight.campaign.session and bool(sight.board.session_numbers)}
