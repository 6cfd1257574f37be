"""Export and import one character. Reading one warns and goes on wherever it can."""

from dataclasses import dataclass
from itertools import chain
from typing import IO, Any

from django.db.models import Model, Q
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from sheets import inputs, schema
from sheets.characters import portraits
from sheets.characters.sheet import Sheet
from sheets.inputs import Refusal
from sheets.models import Campaign, Character, Portrait, Seat, SheetRow
from sheets.records import arrivals, rows
from sheets.records.journal import Pen
from sheets.schema import BadValue, shown
from sheets.systems import SYSTEMS, vocabulary
from sheets.terms import phrase, phrase_lazy
from table.transfer import foundry, jsonfile, remarks
from table.transfer.foundry import storage
from table.transfer.foundry.readers import Reader, Source
from table.transfer.kinds import ensure_open
from table.transfer.layout import list_key, stats_model
from table.transfer.rows import nearest_row, picture, portable_fields, to_json

MAX_LINES = 2000


def export(character: Character, *, private: bool = True, gm: bool = True, with_asides: bool = True) -> str:
    """Write a character's file. `private` is for those who may read its notes and asides, and `gm` for the GM's."""
    system = character.campaign.system

    def written(row: Any, hidden: tuple[str, ...] = ()) -> dict[str, Any]:
        values = {name: getattr(row, name) for name in portable_fields(type(row)) if name not in hidden}
        return values if private and with_asides else row.for_readers(values)

    document = {
        **jsonfile.header("character", system),
        **written(character, character.private if not private else () if gm else ("gm_notes",)),
        "stats": written(character.stats),
        **{
            list_key(model): [
                written(row) for row in model.objects.filter(character=character) if private or not row.is_secret
            ]
            for model in SYSTEMS[system].lists
        },
        "portrait": to_json(character.portrait.image) if character.portrait else None,
    }
    return jsonfile.dumps(document) + "\n"


@dataclass
class Newcomer:
    """A character that has been read and not yet saved."""

    character: Character
    lists: dict[type[SheetRow], list[SheetRow]]
    portrait: bytes | None
    noticed: list[str]
    foundry_id: str = ""

    @property
    def warnings(self) -> list[str]:
        return remarks.summed_up(self.noticed)

    @property
    def causes(self) -> list[remarks.Cause]:
        return remarks.by_cause(("", warning) for warning in self.noticed)

    @property
    def sheet(self) -> Sheet:
        campaign = self.character.campaign
        return SYSTEMS[campaign.system].sheet(self.character, vocabulary(campaign))

    @property
    def lines(self) -> dict[str, list[SheetRow]]:
        return {list_key(model): lines for model, lines in self.lists.items()}

    @property
    def portrait_url(self) -> str:
        return f"data:image/webp;base64,{to_json(self.portrait)}"


def _lists(document: dict[str, Any], system: str, warnings: list[str]) -> dict[type[SheetRow], list[SheetRow]]:
    found = {model: document.get(list_key(model)) or [] for model in SYSTEMS[system].lists}
    for model, lines in found.items():
        if not isinstance(lines, list):
            raise Refusal(_("“%(key)s” must be a list.") % {"key": list_key(model)})
        if len(lines) > inputs.MAX_ROWS:
            message = _("%(list)s: the list was kept whole, but takes no more while it is over its limit: %(limit)s.")
            warnings.append(message % {"list": capfirst(model._meta.verbose_name), "limit": inputs.MAX_ROWS})
    if sum(map(len, found.values())) > MAX_LINES:
        raise Refusal(phrase(_("This [character] has too many items: the limit is %(limit)s."), limit=MAX_LINES))
    return {
        model: [nearest_row(model, raw, warnings) for raw in lines if raw is not None] for model, lines in found.items()
    }


def _portrait(raw: Any, warnings: list[str]) -> bytes | None:
    try:
        return picture(raw, portraits.SIDE) if raw else None
    except BadValue as error:
        warnings.append(_("The portrait was left out. %(problem)s") % {"problem": error})
        return None


def _ensure_welcome(campaign: Campaign) -> None:
    ensure_open(campaign)
    rows.ensure_room(campaign.characters.all())


def _from_foundry(document: dict[str, Any], warnings: list[str], campaign: Campaign) -> dict[str, Any]:
    """Translate an actor by the system that it names, or else by one that knows it, or else by the campaign's."""
    named, actor = schema.keyword(foundry.system_of(document)), foundry.actor_of(document, [])
    importers = [system.importer for system in SYSTEMS.values() if system.importer.foundry]
    own = SYSTEMS[campaign.system].importer
    best = max(importers, key=lambda each: (each.foundry_id == named, not named and each.plays(actor), each is own))
    translated: dict[str, Any] = best.foundry(document, warnings, campaign)
    return translated


def read(file: IO[bytes], campaign: Campaign, seat: Seat | None = None) -> Newcomer:
    """Read a character's file, from Gloaming or from Foundry VTT, and save nothing."""
    _ensure_welcome(campaign)
    start, warnings = file.read(jsonfile.BLOCK), list[str]()
    if start.startswith(b"PK\x03\x04") or storage.is_pack(start.decode("utf-8-sig", "replace")):
        message = _("This is a zip or a Foundry pack, not one [character]. The [gm] brings those in from the settings.")
        raise Refusal(phrase(message))
    file.seek(0)
    document = jsonfile.load(file, warnings)
    newcomer = _newcomer(document, warnings, campaign)
    if foundry.picture_paths(document):
        warnings.append(_("Foundry's file does not hold the portrait. Upload it after importing."))
    known = Q(name=newcomer.character.name) | Q(changes__foundry_id=newcomer.foundry_id)
    if twin := Character.seen_from(campaign, seat).filter(known).first():
        message = _("This campaign already has “%(name)s”. Importing makes a second copy and leaves the first alone.")
        warnings.insert(0, message % {"name": shown(twin.name)})
    return newcomer


def _newcomer(document: dict[str, Any], warnings: list[str], campaign: Campaign) -> Newcomer:
    jsonfile.check_header(document, "character")
    foundry_id = foundry.id_of(document)
    if "gloaming" not in document:
        document = _from_foundry(document, warnings, campaign)
    if (system := jsonfile.system_of(document)) != campaign.system:
        message = _("This [character] is for %(theirs)s, but this campaign plays %(ours)s.")
        raise Refusal(phrase(message, theirs=SYSTEMS[system].name, ours=SYSTEMS[campaign.system].name))
    if not isinstance(document.get("stats"), dict):
        raise Refusal(phrase(_("This file has no “stats”, so it holds no [character].")))
    known = (*jsonfile.HEADER, "stats", "portrait", *map(list_key, SYSTEMS[system].lists))
    character = nearest_row(Character, document, warnings, known)
    character.campaign = campaign
    stats = nearest_row(stats_model(system), document["stats"], warnings)
    stats.character = character
    warnings += SYSTEMS[system].importer.review(stats, document["stats"])
    lists = _lists(document, system, warnings)
    portrait = _portrait(document.get("portrait"), warnings)
    return Newcomer(character, lists, portrait, warnings, foundry_id)


def add(pen: Pen, newcomer: Newcomer) -> Character:
    """Save a character. A player's is theirs, and a GM's is ready-made, for anyone to take."""
    _ensure_welcome(pen.campaign)
    character, stats = newcomer.character, newcomer.character.stats
    character.seat = None if pen.seat.is_gm and not pen.campaign.solo else pen.seat
    if newcomer.portrait:
        character.portrait = Portrait.objects.create(campaign=pen.campaign, image=newcomer.portrait)
    pen.add(character, undoable=False)
    pen.added(character, newcomer.foundry_id)
    stats.character = character
    stats.save()
    for model, lines in newcomer.lists.items():
        for line in lines:
            line.character = character
        model.objects.bulk_create(lines)
    if character.seat:
        pen.event("create", character, imported=True)
    else:
        arrivals.announce(pen, (), character)
    return character


class CharacterReader(Reader):
    key, label, model = "characters", phrase_lazy("[Characters]"), Character
    hint = gettext_lazy("Yours alone, unless you tick them below.")

    def takes(self, source: Source) -> bool:
        if "gloaming" in source.raw:
            return source.type in ("gloaming character", "gloaming campaign")  # The second is told where to go.
        actor = foundry.unwrapped(source.raw)
        return any(system.importer.plays(actor) for system in SYSTEMS.values())

    def rows(self, source: Source) -> list[Model]:
        campaign = self.campaign
        newcomer = _newcomer(source.raw, source.warnings, campaign)
        character = newcomer.character
        character.seat = campaign.seats.filter(is_gm=True)[0] if campaign.solo else None
        character.hidden = not campaign.solo and ("gloaming" in source.raw or not source.shown)
        character.group = character.group or schema.storable(source.group)
        made: list[Model] = [character, character.stats]
        if newcomer.portrait:
            character.portrait = Portrait(campaign=campaign, image=newcomer.portrait)
            made.append(character.portrait)
        else:
            character.portrait = source.picture(foundry.picture_paths(source.raw), portraits.SIDE)
        for line in chain.from_iterable(newcomer.lists.values()):
            line.character = character
            made.append(line)
        return made
