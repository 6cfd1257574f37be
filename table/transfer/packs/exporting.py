"""Write a pack from a campaign."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from sheets.decoding import MB
from sheets.games import serializing
from sheets.inputs import Refusal
from sheets.models import Campaign, Character, Portrait
from table.models.encounters import Squad
from table.transfer import jsonfile
from table.transfer.jsonfile import MAX_PIECE
from table.transfer.layout import FilePart, list_key
from table.transfer.packs.contents import (
    ADVENTURE,
    GAME,
    adventure_parts,
    all_parts,
    content_parts,
    fields,
    game_parts,
    marks,
    names_an_opponent,
    notes_key,
)
from table.transfer.rows import to_json
from table.transfer.snapshots import snapshot

Ticks = Mapping[str, Collection[int]]  # The ids of each part's rows, and of the opponents whose notes go too.
ASIDES = "asides"  # A tick that brings those in what players can see.


def on_offer(campaign: Campaign, part: FilePart) -> QuerySet[Any]:
    offered = Q(**marks(part.model))
    if part.model is Character:  # The party's ship is no player's either.
        shared = campaign.characters.filter(**marks(Character) | {"companion": True})
        offered |= Q(pk__in=[each.pk for each in shared if each.stats.ship])
    rows: QuerySet[Any] = part.model.objects.filter(offered, campaign=campaign).order_by("pk")
    return rows


def is_open(row: Any) -> bool:
    """Say whether players can see a row that is on offer."""
    return bool(not row.hidden if isinstance(row, Character) else row.is_shown)


def squads(campaign: Campaign) -> QuerySet[Any]:
    kind = Squad.of(campaign.system)
    found: QuerySet[Any] = kind.objects.filter(encounter__campaign=campaign, encounter__deleted=False)
    return found.filter(opponent__deleted=False)


def usual_ticks(campaign: Campaign, *, with_hidden: bool = False, adventure: bool = False) -> Ticks:
    """Tick what players can see. `with_hidden` adds the rest but for the adventure, which brings its opponents."""
    ticks, fought = {}, set(squads(campaign).values_list("opponent", flat=True)) if adventure else set()
    for part in (*game_parts(campaign.system), *content_parts(campaign.system)):
        ticks[part.key] = {row.pk for row in on_offer(campaign, part) if with_hidden or is_open(row)}
        if notes_key(part):
            ticks[part.key] = ticks[notes_key(part)] = ticks[part.key] | fought
    for part in adventure_parts(campaign.system) if adventure else ():
        ticks[part.key] = set(on_offer(campaign, part).values_list("pk", flat=True))
    return ticks | {ASIDES: {1} if with_hidden else set()}


def count_hidden(campaign: Campaign, ticked: Ticks) -> int:
    """Count what `with_hidden` would add."""
    parts = (*game_parts(campaign.system), *content_parts(campaign.system))
    return sum(on_offer(campaign, part).count() - len(ticked[part.key]) for part in parts)


def export(campaign: Campaign, ticked: Ticks | None = None) -> str:
    """Write a pack of what is ticked. With no ticks, it has what players can see."""
    with snapshot():
        usual = usual_ticks(campaign)
        unasked = {part.key: usual[part.key] for part in game_parts(campaign.system)}  # These go with the game.
        writer = _Writer(campaign, usual if ticked is None else {**unasked, **ticked})
        game = serializing.dump(campaign)
        contents = {part.key: list(writer.chosen(part)) for part in all_parts(campaign.system)}
    _drop_strays(contents, campaign.system)
    text = jsonfile.dumps({**jsonfile.header("pack", game.pop("system")), GAME: game, **contents}) + "\n"
    if len(text.encode()) > MAX_PIECE:
        message = _("This pack would be over the limit of %(size)s MB. Make two smaller ones.")
        raise Refusal(message % {"size": MAX_PIECE // MB})
    return text


class _Writer:
    def __init__(self, campaign: Campaign, ticked: Ticks) -> None:
        self._campaign, self._ticked = campaign, ticked
        self._places: dict[int, int] = {}  # Of the opponents written so far, by id. An encounter names them so.

    def chosen(self, part: FilePart) -> Iterator[dict[str, Any]]:
        for row in on_offer(self._campaign, part).prefetch_related(*map(_relation, part.parts)):
            if row.pk in self._ticked.get(part.key, ()):
                whole = bool(self._ticked.get(ASIDES)) or isinstance(row, ADVENTURE) or not is_open(row)
                found = self._written(part, row, whole)
                if notes_key(part):
                    self._places[row.pk] = len(self._places) + 1
                    if row.pk not in self._ticked.get(notes_key(part), ()):
                        found["text"] = ""
                yield found

    def _written(self, part: FilePart, row: Any, whole: bool) -> dict[str, Any]:
        found = {}
        for name, field in fields(part.model).items():
            value = self._places[row.opponent_id] if names_an_opponent(field) else getattr(row, name)
            found[name] = to_json(value.image if isinstance(value, Portrait) else value)
        for child in part.parts:
            held = getattr(row, _relation(child))
            if child.single:
                found[child.key] = self._written(child, held, whole)
            else:
                found[child.key] = [self._written(child, each, whole) for each in held.all() if self._goes(each)]
        return found if whole else row.for_readers(found)

    def _goes(self, line: Any) -> bool:
        return not (
            line.deleted or line.is_secret or (isinstance(line, Squad) and line.opponent_id not in self._places)
        )


def _drop_strays(contents: dict[str, Any], system: str) -> None:
    """Take from characters the trackers and conditions that stay behind, which they would name."""
    for part in game_parts(system):
        names, key = {row["name"] for row in contents[part.key]}, list_key(part.model.held_as)
        for character in contents["characters"]:
            if key in character:  # A system need not have them.
                character[key] = [line for line in character[key] if line["name"] in names]


def _relation(part: FilePart) -> str:
    return str(part.model._meta.get_field(part.parent).remote_field.get_accessor_name())
