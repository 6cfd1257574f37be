"""One character as a file. Reading one warns and goes on wherever it can."""

from dataclasses import dataclass
from typing import IO, Any

from django.db.models import Model, TextField
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from sheets import inputs
from sheets.characters.sheet import Sheet
from sheets.inputs import Refusal
from sheets.models import Campaign, Character, Portrait, SheetRow
from sheets.records import rows
from sheets.records.journal import Pen
from sheets.systems import SYSTEMS, vocabulary
from sheets.transfer import decoding, documents, foundry, jsonfile, values
from sheets.transfer.jsonfile import shown

MAX_LINES = 2000


def stats_model(system: str) -> Any:
    return Character._meta.get_field(system).related_model


def list_key(model: type[SheetRow]) -> str:
    return f"{model.kind_name()}s"


def _own_fields(model: type[Model]) -> dict[str, Any]:
    return {name: each for name, each in values.fields(model).items() if not each.is_relation and name != "deleted"}


def _written(row: Any, hidden: tuple[str, ...] = ()) -> dict[str, Any]:
    return {name: getattr(row, name) for name in _own_fields(type(row)) if name not in hidden}


def export(character: Character, *, private: bool = True) -> str:
    """`private` is for those who may read the character's notes."""
    system = character.campaign.system
    document = {
        **documents.header("character", system),
        **_written(character, () if private else character.private),
        "stats": _written(character.stats),
        **{
            list_key(model): [
                _written(row) for row in model.objects.filter(character=character) if private or not row.is_secret
            ]
            for model in SYSTEMS[system].lists
        },
        "portrait": values.written(character.portrait.image) if character.portrait else None,
    }
    return documents.dumps(document) + "\n"


@dataclass
class Newcomer:
    """A character that has been read and not yet saved."""

    character: Character
    lists: dict[type[SheetRow], list[SheetRow]]
    portrait: bytes | None
    warnings: list[str]

    @property
    def sheet(self) -> Sheet:
        campaign = self.character.campaign
        return SYSTEMS[campaign.system].sheet(self.character, vocabulary(campaign))

    @property
    def lines(self) -> dict[str, list[SheetRow]]:
        return {list_key(model): lines for model, lines in self.lists.items()}

    @property
    def portrait_url(self) -> str:
        return f"data:image/webp;base64,{values.written(self.portrait)}"


def _row(model: Any, raw: Any, warnings: list[str], known: tuple[str, ...] = ()) -> Any:
    if not isinstance(raw, dict):
        raw = {"name": raw}
    fields, row, spilt = _own_fields(model), model(), []
    warnings += [documents.unknown_key(key) for key in raw if key not in fields and key not in known]
    for name, field in fields.items():
        label = str(capfirst(field.verbose_name))
        if raw.get("name") and issubclass(model, SheetRow):
            label = f"{shown(raw['name'])} · {label}"
        try:
            value = values.read(field, raw.get(name))
        except values.BadValue as error:
            value = _instead(field, label, error)
            warnings.append(
                _("%(what)s: %(problem)s Now: “%(value)s”.") % {"what": label, "problem": error, "value": shown(value)}
            )
            if isinstance(error.nearest, str):
                spilt.append(values.storable(str(raw[name])))
        setattr(row, name, value)
    _keep_whole(row, spilt, warnings)
    return row


def _instead(field: Any, label: str, error: values.BadValue) -> Any:
    if error.nearest is None and field.name == "name":
        return _("Unnamed")
    if error.nearest is None and (field.has_default() or field.blank):
        return field.get_default()
    if error.nearest is None or isinstance(field, TextField):
        raise Refusal(f"{label}: {error}")
    return error.nearest


def _keep_whole(row: Any, spilt: list[str], warnings: list[str]) -> None:
    """A line that had to be cut stands whole at the top of the row's text."""
    texts = [field for field in _own_fields(type(row)).values() if isinstance(field, TextField)]
    for field in texts:
        whole = "\n\n".join(filter(None, [*spilt, getattr(row, field.name)]))
        try:
            setattr(row, field.name, values.text(whole))
        except values.BadValue as error:
            raise Refusal(f"{shown(row)}: {error}") from error
        if len(whole) > inputs.MAX_TEXT:
            message = _("“%(name)s”: a long text was kept whole. To edit it, cut it to the limit: %(limit)s.")
            warnings.append(message % {"name": shown(row), "limit": inputs.MAX_TEXT})
        spilt = []


def _lists(document: dict[str, Any], system: str, warnings: list[str]) -> dict[type[SheetRow], list[SheetRow]]:
    found = {model: document.get(list_key(model)) or [] for model in SYSTEMS[system].lists}
    for model, lines in found.items():
        if not isinstance(lines, list):
            raise Refusal(_("“%(key)s” must be a list.") % {"key": list_key(model)})
        if len(lines) > inputs.MAX_ROWS:
            message = _("%(list)s: the list was kept whole, but takes no more while it is over its limit: %(limit)s.")
            warnings.append(message % {"list": capfirst(model._meta.verbose_name), "limit": inputs.MAX_ROWS})
    if sum(map(len, found.values())) > MAX_LINES:
        raise Refusal(_("This character has too many items: the limit is %(limit)s.") % {"limit": MAX_LINES})
    return {model: [_row(model, raw, warnings) for raw in lines if raw is not None] for model, lines in found.items()}


def _portrait(raw: Any, warnings: list[str]) -> bytes | None:
    try:
        return values.picture(raw) if raw else None
    except values.BadValue as error:
        warnings.append(_("The portrait was left out. %(problem)s") % {"problem": error})
        return None


def _ensure_welcome(campaign: Campaign) -> None:
    if campaign.archived:
        raise Refusal(_("This campaign is archived. The GM can reopen it in the settings."))
    rows.ensure_room(campaign.characters.all())


def _from_foundry(document: dict[str, Any], warnings: list[str], campaign: Campaign) -> dict[str, Any]:
    """Read by the system that the file names. Failing that, by one that can tell whether the file is its own."""
    readers = {key: system.importer.foundry for key, system in SYSTEMS.items() if system.importer.foundry}
    for system in (values.keyword(foundry.system_of(document)), campaign.system, *readers):
        if system in readers:
            return readers[system](document, warnings, campaign)
    return document


def read(file: IO[bytes], campaign: Campaign) -> Newcomer:
    """From Gloaming or from Foundry VTT. Writes nothing."""
    _ensure_welcome(campaign)
    jsonfile.checked_size(file)
    with decoding.as_text(file) as (text, warnings):
        document = jsonfile.load(text)
    documents.check_header(document, "character")
    if "gloaming" not in document:
        document = _from_foundry(document, warnings, campaign)
    if (system := documents.system_of(document)) != campaign.system:
        message = _("This character is for %(theirs)s, but this campaign plays %(ours)s.")
        raise Refusal(message % {"theirs": SYSTEMS[system].name, "ours": SYSTEMS[campaign.system].name})
    if not isinstance(document.get("stats"), dict):
        raise Refusal(_("This file has no “stats”, so it holds no character."))
    known = (*documents.HEADER, "stats", "portrait", *map(list_key, SYSTEMS[system].lists))
    character = _row(Character, document, warnings, known)
    character.campaign = campaign
    stats = _row(stats_model(system), document["stats"], warnings)
    stats.character = character
    warnings += SYSTEMS[system].importer.review(stats, document["stats"])
    lists = _lists(document, system, warnings)
    portrait = _portrait(document.get("portrait"), warnings)
    if campaign.characters.filter(name=character.name).exists():
        message = _("This campaign already has “%(name)s”. Importing makes a second copy and leaves the first alone.")
        warnings.insert(0, message % {"name": shown(character.name)})
    return Newcomer(character, lists, portrait, documents.summed_up(warnings))


def add(pen: Pen, newcomer: Newcomer) -> Character:
    """A player's newcomer is theirs. A GM's is ready-made, for anyone to take."""
    _ensure_welcome(pen.campaign)
    character, stats = newcomer.character, newcomer.character.stats
    character.seat = None if pen.seat.is_gm and not pen.campaign.solo else pen.seat
    if newcomer.portrait:
        character.portrait = Portrait.objects.create(campaign=pen.campaign, image=newcomer.portrait)
    pen.add(character)
    stats.character = character
    stats.save()
    for model, lines in newcomer.lists.items():
        for line in lines:
            line.character = character
        model.objects.bulk_create(lines)
    pen.event("create", character, logged=character.seat is not None)
    return character
