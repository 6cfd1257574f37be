"""Loads the parts of a character's sheet."""

from collections.abc import Iterator
from functools import partial

from sheets.characters.handing import stash_kinds
from sheets.games.pieces import switched_off
from sheets.matching import sort_key
from sheets.models import SheetRow
from table.live.sight import Sight
from table.primer import has_rolled
from table.regions import Context, Loader


def chosen(sight: Sight) -> Context | None:
    """Leave a region out of a screen that has no character."""
    return {} if sight.character else None


def lists(*names: str) -> Loader:
    """Make the loader of a sheet's numbers, and of these of its lists."""
    return partial(_lists, names)


def _lists(names: tuple[str, ...], sight: Sight) -> Context:
    sight.board.load_conditions()
    sight.sheet.load(*names)
    return {}


def lines(model: type[SheetRow], sight: Sight) -> Context:
    name = f"{model.kind_name()}s"
    _lists((name,), sight)
    for row in sight.sheet.rows(name):
        row.preload(sight.viewer.seat)
    return {}


def line(model: type[SheetRow], sight: Sight, keys: list[str]) -> Iterator[Context]:
    for row in getattr(sight.character, f"{model.kind_name()}s").filter(pk__in=keys):
        row.preload(sight.viewer.seat)
        yield {"row": row}


def pinned(sight: Sight) -> Context:
    kinds = [model.kind_name() for model in sight.party.system.lists if model.editable and sight.board.has(model)]
    lists = [getattr(sight.character, f"{kind}s") for kind in kinds if not switched_off(sight.campaign, kind)]
    found = [row for each in lists for row in each.filter(each.model.at_hand) if row.is_on_play]
    for row in found:
        row.preload(sight.viewer.seat)
    return {"pinned": found}


def stash(sight: Sight) -> Context:
    kinds = [model for model in stash_kinds(sight.campaign.system) if sight.board.has(model)]
    kinds = [model for model in kinds if not switched_off(sight.campaign, model.kind_name())]
    found = [row for model in kinds for row in model.objects.filter(campaign=sight.campaign)]
    for row in found:
        row.preload(sight.viewer.seat)
    return {"stash": sorted(found, key=lambda row: sort_key(row.name))}


def description(sight: Sight) -> Context:
    """Load the long texts, which the party is read without."""
    if deferred := sight.sheet.character.get_deferred_fields():
        sight.sheet.character.refresh_from_db(fields=list(deferred))
    return {}


def primer(sight: Sight) -> Context:
    """Introduce a character to a player who has not rolled for it yet, or who may take it."""
    viewer, character = sight.viewer, sight.sheet.character
    is_theirs = viewer.owns(character) or (character.is_ready_made and viewer.role == "player")
    if not viewer.seat or not is_theirs or sight.sheet.is_seasoned or has_rolled(viewer.seat, character):
        return {"primer": False}
    description(sight)
    return {"primer": True, "pitch": character.pitch}


def notes(sight: Sight) -> Context | None:
    return description(sight) if sight.mine else None
