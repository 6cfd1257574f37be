"""Loads the people at the table: their names, cards, effects and trackers, and who is knocking."""

from collections.abc import Iterator

from sheets.characters import trackers as tracking
from sheets.models import Knock, Seat
from sheets.people import addresses, knocks
from table.effects import by_bearer
from table.live.sight import Sight
from table.regions import Context


def seated(sight: Sight) -> Context | None:
    return {} if sight.viewer.signed_in else None


def playing(sight: Sight) -> Context | None:
    return {} if sight.viewer.role == "player" else None


def people(sight: Sight) -> Context:
    sight.party.load()
    return {}


def seats(sight: Sight) -> Context:
    return {"seats": sight.party.seats}


def played(sight: Sight) -> Context:
    """Load the characters in play that this player rolls for."""
    return {"played": [each for each in sight.party.load().members if sight.viewer.owns(each)]}


def also_played(sight: Sight) -> Context:
    """Load the other characters of whoever plays this sheet's."""
    own = played(sight)["played"] if sight.viewer.owns(sight.character) else []
    return {"also_played": [each for each in own if each != sight.character]}


def sheets(sight: Sight) -> Context:
    sight.board.load_conditions()
    return {"sheets": sorted(sight.party.load().sheets, key=lambda sheet: sheet.stats.dead)}


def cards(sight: Sight, keys: list[str]) -> Iterator[Context]:
    return ({"sheet": sheet} for sheet in sight.party.sheets if str(sheet.character.pk) in keys)


def effects(sight: Sight) -> Context:
    return {"effects": by_bearer([each for each in sight.board.effects if sight.viewer.is_gm or each.is_shown])}


def trackers(sight: Sight) -> Context:
    """Load those of the sheet's character or, on another screen, of the whole party."""
    sight.board.load_conditions()
    characters = [sight.character] if sight.character and sight.screen.name == "sheet" else sight.party.members
    return {"tracked": tracking.tracked(sight.campaign, sight.board.trackers, characters)}


def knocking(sight: Sight) -> Context | None:
    if not sight.viewer.is_gm:
        return None
    waiting = list(knocks.waiting(sight.campaign)) if sight.board.has(Knock) else []
    left = knocks.seats_left(sight.campaign, waiting)
    return {"knocks": [_knock(sight, each, *left.get(each, (None, False))) for each in waiting]}


def _knock(sight: Sight, knock: Knock, left: Seat | None, is_spare: bool) -> Context:
    party = sight.party
    return {
        "knock": knock,
        "name": party.label(knock.seat),
        "left": left and party.label(left),
        "spare": left if is_spare else None,
        "characters": [party.label(each) for each in party.characters if left and each.seat_id == left.pk],
    }


def invitation(sight: Sight) -> Context:
    """Load the address to invite players to. The dashboard folds it away once somebody has come."""
    request = sight.screen.request
    if not request or (sight.first_paint and sight.screen.name == "dashboard" and sight.party.own_characters):
        return {}
    return {"origin": addresses.preferred(addresses.origins(request), sight.campaign.origin), "request": request}


def ready_made(sight: Sight) -> Context:
    return {"ready_made": sum(each.is_ready_made for each in sight.party.characters)}
