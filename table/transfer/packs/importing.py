"""Import a pack as the kinds of a drop, so that each is previewed, ticked and saved like any other."""

import json
from collections.abc import Hashable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from sheets.games import catalogue, serializing
from sheets.inputs import Refusal
from sheets.models import Campaign, Character, LibraryEntry, LibraryTable
from sheets.records import arrivals
from sheets.records.journal import Pen
from sheets.systems import SYSTEMS, vocabulary
from sheets.terms import phrase
from table.models import Encounter, Note
from table.models.encounters import Squad
from table.transfer.kinds import Entry, Kind, Limit, Plan, limit_on
from table.transfer.layout import FilePart
from table.transfer.packs.contents import GAME, notes_key
from table.transfer.packs.reading import Pack, PackEntry
from table.transfer.rows import file_fields


def title(campaign: Campaign, model: Any) -> str:
    if model is Character:
        return phrase(_("Ready-made [characters]"))
    return arrivals.title(model, vocabulary(campaign))


class TheGame(Kind):
    """A pack's game, which replaces the campaign's own. Trackers and conditions are added to those that are there."""

    key = GAME

    def __init__(self, pack: Pack, campaign: Campaign) -> None:
        super().__init__(campaign)
        self._pack, self._name, self.found = pack, str(catalogue.OfferedGame(pack.game).game.name), [Entry([])]
        self.label = _("The game: %(name)s") % {"name": self._name}
        hint = _("Replaces this campaign's own words, pieces and suggestions. No sheet loses anything.")
        names = ", ".join(row.name for row in pack.of_the_game)
        more = _("Trackers and conditions: %(names)s.") % {"names": names} if names else ""
        self.hint = f"{hint} {more}"
        for row in pack.of_the_game:
            row.campaign = campaign

    def new(self) -> list[Entry]:
        return self.found

    def _missing(self) -> list[Any]:
        return [row for row in self._pack.of_the_game if not row.siblings().filter(name=row.name).exists()]

    def claims(self, entries: list[Entry]) -> list[tuple[Limit, Hashable]]:
        rows = self._missing()
        return [(limit_on(self.campaign, type(row), capfirst(row._meta.verbose_name)), row.name) for row in rows]

    def begin(self, pen: Pen) -> dict[str, Any]:
        """Put the game in first, or the characters' values would be taken for those of a deleted namesake."""
        for row in self._missing():
            row.campaign = pen.campaign
            pen.add(row)
        serializing.put(pen, self._pack.game)
        return {"game": self._name}


class Pages(Kind):
    def existing(self) -> Any:
        return super().existing().filter(author=None)


class Encounters(Kind):
    """An encounter takes the campaign's own opponent where the pack's is skipped, and else brings the pack's along."""

    def __init__(self, campaign: Campaign, opponents: Kind, entries: list[PackEntry]) -> None:
        super().__init__(campaign)
        self._opponents, by_row = opponents, {id(each.rows[0]): each for each in opponents.found}
        squads = (row for entry in entries for row in entry.rows if isinstance(row, Squad))
        self._named = {id(squad): by_row[id(squad.opponent)] for squad in squads}

    def needs(self, chosen: Mapping[Kind, list[Entry]]) -> Iterator[tuple[Kind, Entry]]:
        kind = self._opponents
        arriving = set(map(id, chosen.get(kind, ())))
        held = {kind.name_of(row): row for row in kind.existing().order_by("-pk")} if kind.found else {}
        for squad in (row for entry in chosen[self] for row in entry.rows if isinstance(row, Squad)):
            entry = self._named[id(squad)]
            own = None if id(entry) in arriving else held.get(kind.name_of(entry.rows[0]))
            squad.opponent = own or entry.rows[0]
            if not own and id(entry) not in arriving:
                arriving.add(id(entry))
                yield kind, entry


def _fill(kind: Kind, part: FilePart, entries: list[PackEntry], warnings: list[str]) -> Kind:
    campaign, model, hint = kind.campaign, part.model, phrase(_("Only the [gm] sees these."))
    for row in (row for entry in entries for row in entry.rows if hasattr(row, "campaign_id")):
        row.campaign = campaign
    if model is Character:
        for entry in entries:
            character = entry.rows[0]
            if campaign.solo:
                character.seat, character.hidden = campaign.seats.filter(is_gm=True)[0], False
            elif character.stats.ship and not character.hidden:
                character.companion = True
            warnings += SYSTEMS[campaign.system].importer.review(character.stats, entry.raw.get("stats") or {})
        hint = _("Ready-made, for players to take. The whole party can read their sheets, but not their notes.")
        if hidden := sum(entry.rows[0].hidden for entry in entries):
            counted = _("Hidden from players: %(count)s") % {"count": hidden}
            hint = counted if hidden == len(entries) else f"{hint} {counted}"
    elif issubclass(model, LibraryEntry):
        hidden = sum(not entry.rows[0].is_shown for entry in entries)
        hint = _("Hidden from players: %(count)s") % {"count": hidden} if hidden else ""
    kind.key, kind.label, kind.hint, kind.model = part.key, title(campaign, model), hint, model
    kind.same = ("name", *(name for name in getattr(model, "grouped_by", ("group",)) if name in file_fields(model)))
    kind.found = [Entry(entry.rows) for entry in entries]
    return kind


def kinds_in(pack: Pack, campaign: Campaign) -> list[Kind]:
    if pack.system != campaign.system:
        names = {"theirs": SYSTEMS[pack.system].name, "ours": SYSTEMS[campaign.system].name}
        raise Refusal(_("This game is for %(theirs)s, but this campaign plays %(ours)s.") % names)
    kinds = []
    for part, entries in pack.contents:
        kind = Pages(campaign) if part.model is Note else Kind(campaign)
        if notes_key(part):
            opponents = kind
        elif part.model is Encounter:
            kind = Encounters(campaign, opponents, entries)
        if _fill(kind, part, entries, pack.warnings).found:
            kinds.append(kind)
    return [TheGame(pack, campaign), *kinds] if pack.has_game else kinds


def furnish(pack: Pack, pen: Pen, *, empty: bool = False) -> None:
    """Fill a campaign that has just been founded. Whoever makes a sheet alone gets only the game and its library."""

    def is_wanted(kind: Kind) -> bool:
        return kind.key == GAME or not (empty or (pen.campaign.solo and not _is_for_a_sheet(kind)))

    Plan(pen.campaign, filter(is_wanted, kinds_in(pack, pen.campaign)), skip=False).save(pen, founding=True)


def _is_for_a_sheet(kind: Kind) -> bool:
    return issubclass(kind.model, LibraryEntry) and kind.model is not LibraryTable


def furnish_from(path: Path, pen: Pen, *, empty: bool = False) -> None:
    """Read the pack anew each time, in the founder's language."""
    furnish(Pack(json.loads(path.read_bytes())), pen, empty=empty)


def offer_all(folder: Path) -> None:
    """Offer each pack in the folder on the home page, under its file's name. One with no game fills a system's own."""
    for path in sorted(folder.glob("*.json")):
        offer(path.stem, path)


def offer(key: str, path: Path, game: Mapping[str, Any] | None = None) -> None:
    """Offer a pack's contents with its own game, or with another."""
    document = json.loads(path.read_bytes())
    game = game or {"system": document["system"], **document.get(GAME, {"base": path.stem})}
    catalogue.register(key, game, partial(furnish_from, path), len(document.get(Note.file_key, ())))
