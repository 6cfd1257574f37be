"""A pack's file as unsaved rows. One mistake refuses all of it."""

from dataclasses import dataclass
from itertools import count
from typing import IO, Any

from django.conf import settings
from django.db.models import Model
from django.utils.translation import gettext as _

from sheets.characters.portraits import DISPLAY_SIDE
from sheets.games import plain
from sheets.inputs import Refusal
from sheets.models import Character, Condition, Portrait, Tracker
from sheets.models.game import in_language
from sheets.systems import SYSTEMS
from sheets.transfer import decoding, documents, jsonfile, values
from sheets.transfer.jsonfile import shown
from sheets.transfer.values import BadValue
from table.packs.layout import GAME, content_parts, fields, game_parts, marks, pack_keys
from table.transfer import shapes
from table.transfer.layout import FilePart
from table.transfer.reading import a_list, at

MAX_ROWS = 50_000


@dataclass
class PackEntry:
    raw: dict[str, Any]
    rows: list[Any]  # Itself, then its picture and its lines.


def load(file: IO[bytes]) -> dict[str, Any]:
    jsonfile.checked_size(file)
    with decoding.as_text(file) as (text, _warnings):
        return jsonfile.load(text)


class Pack:
    """Texts that come in several languages are read in the active one. The game's own keep them all."""

    def __init__(self, document: dict[str, Any]) -> None:
        if values.keyword(document.get("gloaming")) != "pack":
            raise Refusal(_("This file is not a pack. A GM makes one with “Make a pack”, on the game's page."))
        documents.check_header(document, "pack")
        self.system, self._count = documents.system_of(document), 0
        self.warnings: list[str] = []
        own = game_parts(self.system)
        self._note_unknown(document, {*documents.HEADER, *pack_keys(self.system), *(part.key for part in own)})
        try:
            with at(GAME):
                game = {} if document.get(GAME) is None else shapes.an_object(document[GAME])
            self.game = plain.load({**game, "system": self.system})
            self.of_the_game = [row for part in own for row in self._of_the_game(part, document)]
            self.contents = [(part, self._entries(part, document)) for part in content_parts(self.system)]
        except BadValue as error:
            message = _("Nothing was imported. A mistake in the file, at %(problem)s")
            raise Refusal(message % {"problem": error}) from None
        self.has_game = bool(game or self.of_the_game)

    def _note_unknown(self, raw: dict[str, Any], known: set[str]) -> None:
        if len(self.warnings) < documents.MAX_WARNINGS:
            self.warnings += [documents.unknown_key(key) for key in raw if key not in known][: documents.MAX_WARNINGS]

    def _entries(self, part: FilePart, holder: dict[str, Any], parent: Any = None) -> list[PackEntry]:
        with at(part.key):
            listed = [holder.get(part.key)] if part.single else a_list(holder.get(part.key))
        found = []
        for place, raw in enumerate(listed, 1):
            with at(part.key if part.single else f"{part.key} {place}"):
                given = shapes.an_object(raw)
                found.append(PackEntry(given, self._rows(part, given, parent)))
        return found

    def _rows(self, part: FilePart, raw: dict[str, Any], parent: Any) -> list[Model]:
        self._count += 1
        if self._count > MAX_ROWS:
            raise jsonfile.too_many_parts()
        own, given = fields(part.model), marks(part.model) | ({part.parent: parent} if parent else {})
        if part.model is Character:
            own["hidden"] = Character._meta.get_field("hidden")
        self._note_unknown(raw, {*own, *(child.key for child in part.parts)})
        for name, field in own.items():
            with at(name):
                given[name] = _value(field, raw.get(name))
        row = part.model(**given)
        row.mend()
        pictures = [each for each in given.values() if isinstance(each, Portrait)]
        inner = [each for child in part.parts for entry in self._entries(child, raw, row) for each in entry.rows]
        return [row, *pictures, *inner]

    def _of_the_game(self, part: FilePart, document: dict[str, Any]) -> list[Any]:
        system, rows = SYSTEMS[self.system], [entry.rows[0] for entry in self._entries(part, document)]
        self._tell_apart(rows)
        for place, row in enumerate(rows, 1):
            with at(f"{part.key} {place}"):
                if isinstance(row, Tracker):
                    with at("high"):
                        values.number(row.high, *row.bounds("high"))
                    row.value = row.within(row.start)
                if isinstance(row, Condition):
                    with at("hinders"):
                        row.hinders = " ".join(values.choice(roll, system.hinderable) for roll in row.rolls)
        return rows

    def _tell_apart(self, rows: list[Any]) -> None:
        """Number the namesakes that an undo could make before release 0.3.0."""
        taken, met, numbers = {row.name for row in rows}, set(), count(2)
        for row in rows:
            if row.name in met:
                stem = row.name[: row._meta.get_field("name").max_length - 3]
                free = next(name for number in numbers if (name := f"{stem} {number}") not in taken)
                message = _("Two are named “%(name)s”, so the second comes in as “%(other)s”.")
                self.warnings.append(message % {"name": shown(row.name), "other": shown(free)})
                row.name = free
            met.add(row.name)


def _value(field: Any, raw: Any) -> Any:
    if field.is_relation:
        return Portrait(image=values.picture(raw, DISPLAY_SIDE)) if raw else None
    if isinstance(raw, dict) and raw and raw.keys() <= dict(settings.LANGUAGES).keys():
        raw = in_language({language: values.text(text or "") for language, text in raw.items()})
    return values.read(field, raw)
