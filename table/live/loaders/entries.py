"""Loads the log's entries: each in words, with what its viewer may do about it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.db.models import Q
from django.utils import translation

from sheets.inputs import asked
from sheets.models import Audience, Event
from table import log
from table.entries import in_log, load_namesakes, roll_of, spectacles
from table.live.sight import Sight
from table.models import Roll
from table.regions import Context

DISPLAY_SIZE = 12


def latest(sight: Sight) -> Context:
    """Load the log's first page, which is shorter on a sheet, and the entries around one that the address is `at`."""
    size = {"sheet": log.SHEET_SIZE, "display": DISPLAY_SIZE}.get(sight.screen.name, log.PAGE_SIZE)
    first, request = log.page(sight.viewer, size=size), sight.screen.request
    at = asked(request, "at")[:9] if request and sight.viewer.signed_in else ""
    if not (at.isdecimal() and first.before and int(at) < first.before):
        return of_page(sight, first)
    newest = of_page(sight, first)["entries"]
    return {"newest_entries": newest, **of_page(sight, log.around(sight.viewer, int(at), first.before))}


def of_page(sight: Sight, page: Any) -> Context:
    sight.party.load()  # Then the entries' colours and labels cost no query.
    load_namesakes(page.events, sight.party)
    return {"log": page, "entries": [_entry(sight, event) for event in page.events]}


def numbered(sight: Sight, keys: list[str]) -> Iterator[Context]:
    board, viewer = sight.board, sight.viewer
    events = [each for each in board.events([int(key) for key in keys]) if each.logged and viewer.sees(each)]
    load_namesakes(events, board.party)
    for event in events:
        key = (event.seq, translation.get_language(), *log.standing(viewer, event))
        if key not in board.entries:
            board.entries[key] = _entry(sight, event)
        yield board.entries[key]


def latest_roll(sight: Sight) -> Context:
    """Load the newest roll or spectacle that this viewer may see, however far back it lies."""
    large = Q(roll__isnull=False) | Q(kind__in=spectacles(sight.campaign.system), undone=False)
    found = log.page(sight.viewer, large, size=1).events
    return {"latest_roll": _shown_large(sight, found[0]) if found else None}


def changed_latest_roll(sight: Sight, keys: list[str]) -> Iterator[Context]:
    """Give the newest again, if any of these entries is a roll or a spectacle that this viewer may see."""
    kinds = spectacles(sight.campaign.system)
    rolls = [each for each in sight.board.events([int(key) for key in keys]) if roll_of(each) or each.kind in kinds]
    if seen := [each for each in rolls if each.logged and sight.viewer.sees(each)]:
        is_last = seen[-1].seq == sight.campaign.seq  # As most are, and then it costs no query.
        yield {"latest_roll": _shown_large(sight, seen[-1])} if is_last else latest_roll(sight)


def _shown_large(sight: Sight, event: Event) -> Context:
    colour = event.character and sight.party.colour(event.character)
    return {"event": event, "entry": in_log(event, sight.party), "colour": colour}


def _entry(sight: Sight, event: Event) -> Context:
    viewer, board = sight.viewer, sight.board
    play, words, roll = board.play, board.party.words, roll_of(event)
    acts = viewer.runs or log.standing(viewer, event)[1]
    undoable = event.undoable and not event.undone
    undoable &= event.kind not in ("create", "give") or "imported" in event.data
    if roll:  # A GM has Void, which also takes back what followed.
        undoable &= not (viewer.runs or roll.applied or roll.voided) and event.seat_id == viewer.seat_id
    hidden = event.character and event.character.hidden
    context = {
        "event": event,
        "entry": in_log(event, board.party, gm=viewer.is_gm),
        "colour": event.character and board.party.colour(event.character),
        "roll": roll,
        "rescue": roll and acts and board.rescue_offer(roll),
        "apply_route": (route := "apply" if viewer.runs else roll and acts and play.own_route(roll)),
        "consequence": roll and route and _consequence(sight, roll),
        "defence": roll and viewer.runs and play.defence_offer(roll, words),
        "target_offers": roll and viewer.runs and _target_offers(sight, roll),
        "may_undo": acts and undoable,
        "on_table_page": viewer.run_by is not None,
        "may_read": event.kind == "handout" and viewer.role == "player",
        "may_void": roll and viewer.runs,
        "may_reveal": roll and viewer.is_gm and not hidden and event.audience in (Audience.SECRET, Audience.BLIND),
    }
    context |= _reckoned(sight, roll) if roll and context["consequence"] else {}
    return {name: value or None for name, value in context.items()}  # So that equal entries are drawn once.


def _reckoned(sight: Sight, roll: Roll) -> Context:
    """Give the arithmetic of what defences will make of a roll's damage. An opponent's is for GMs only."""
    every = sight.board.reckoner.of_roll(roll)
    known = [each if sight.viewer.is_gm or each.is_open else replace(each, steps={}) for each in every]
    if not any(each.steps for each in known):
        return {}
    return {"reckonings": known, "defended_amounts": ", ".join(str(each.defended.total) for each in known)}


def _consequence(sight: Sight, roll: Roll) -> str:
    """Offer nothing on an opponent that is down or gone."""
    offer, pk = sight.board.play.consequence_offer(roll, sight.party.words), roll.opponent_id
    is_lost = offer and pk and all(each.pk != pk or each.is_down for each in sight.board.opponents)
    return "" if is_lost else offer


def _target_offers(sight: Sight, roll: Roll) -> list[Any]:
    """List what can still be done about a roll's targets. An opponent's options tell of its numbers: GMs only."""
    offers = sight.board.play.target_offers(roll, sight.party.words)
    if sight.viewer.is_gm or not offers:
        return offers
    ours = {each.pk for each in roll.aimed_at if each.character in sight.party.members}
    return [each for each in offers if each.target in ours]
