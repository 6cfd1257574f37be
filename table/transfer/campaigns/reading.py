"""Read a campaign's file into unsaved rows. Every reference is looked up among the file's own rows only."""

from collections import defaultdict
from typing import Any

from django.db.models import JSONField
from django.utils.translation import gettext as _

from sheets import schema
from sheets.games.declension import with_forms
from sheets.inputs import Refusal
from sheets.models import Campaign, Portrait, Row, Seat
from sheets.schema import BadValue, at, shown
from sheets.systems import SYSTEMS
from table.models import Ask, GameSession, Request, Roll, Target
from table.play import play_of
from table.transfer import jsonfile
from table.transfer.campaigns import shapes
from table.transfer.layout import EXPORTED_BY, FilePart, layout
from table.transfer.remarks import note_unknown
from table.transfer.rows import MAX_COUNT, build, read_field

MAX_ROWS = 200_000  # Besides the log. Deleted rows count, and play can leave many.
MAX_LIVING = 2000  # In one list, which a page may show whole. A kind that is paged may allow more.


class Rows:
    """Everything but the log and the pictures' bytes, by model and by the id that the file gives it."""

    def __init__(self, document: dict[str, Any], warnings: list[str], *, bounded: bool = True) -> None:
        self._bounded = bounded
        self.system, self.warnings = jsonfile.system_of(document), warnings
        self.layout, self.version = layout(self.system), schema.whole(document.get("version")) or 1
        self.by_id: dict[Any, dict[int, Any]] = defaultdict(dict)
        # Asks and targets, each with the number of its roll, which comes later, in the log.
        self.awaiting_rolls: dict[Any, list[tuple[int, Any]]] = {Ask: [], Target: []}
        self._answered: set[int] = set()
        self._count, self._shapes = 0, shapes.by_field(SYSTEMS[self.system].importer.shapes)
        note_unknown(document, {*jsonfile.HEADER, "log", EXPORTED_BY, *(part.key for part in self.layout)}, warnings)
        self._read(self.layout[0], document, None, 1)
        self.campaign: Campaign = self.by_id[Campaign][1]
        self.campaign.system = self.system
        self.campaign.own_game = with_forms(self.campaign.own_game, self.campaign.renamed)
        for part in self.layout[1:]:
            self._read(part, document, self.campaign, 1)
        gms = [seat for seat in self.by_id[Seat].values() if seat.is_gm and not seat.deleted]
        if not gms:
            raise BadValue(_("No seat is a GM's."))
        with at(EXPORTED_BY):
            named = document.get(EXPORTED_BY)
            own = None if named in (None, "") else self.find(Seat, named)
        self.gm: Seat = own if own and own.is_gm and not own.deleted else gms[0]
        play = play_of(self.system)
        for place, request in enumerate(self.by_id[Request].values(), 1):
            with at(f"requests {place}: what"):
                request.what = schema.choice(request.what, play.askable)
            with at(f"requests {place}: harm"):
                schema.number(request.harm, 0, request.harm if request.what in play.harmful else 0)

    def find(self, model: Any, raw: Any) -> Any:
        row = self.by_id[model].get(schema.whole(raw) or 0)
        if row is None:
            raise BadValue(_("Nothing in the file has the id “%(value)s”.") % {"value": shown(raw)})
        return row

    def value(self, field: Any, raw: Any) -> Any:
        if field.is_relation:
            return None if field.null and raw in (None, "") else self.find(field.related_model, raw)
        if isinstance(field, JSONField):
            return field.get_default() if raw is None else self._shapes[field.name](raw)
        return read_field(field, raw)

    def _read(self, part: FilePart, holder: dict[str, Any], parent: Any, parent_id: int) -> None:
        rows = part.read(holder, lambda raw: self._add(part, raw, parent, parent_id))
        most = max(MAX_LIVING, getattr(part.model, "most", 0))
        most *= 2 if getattr(part.model, "shelved_when", None) else 1  # Those on its shelf, and the others.
        living = sum(not (getattr(row, "deleted", False) or getattr(row, "closed", False)) for row in rows)
        if self._bounded and living > most and part.model not in (Portrait, Target):
            raise BadValue(_("“%(key)s” is too long a list.") % {"key": part.key})

    def _add(self, part: FilePart, raw: dict[str, Any], parent: Any, parent_id: int) -> Any:
        self._count += 1
        if self._bounded and self._count > MAX_ROWS:
            raise Refusal(_("This campaign has too many rows: the limit is %(limit)s.") % {"limit": MAX_ROWS})
        given = parent_id if part.single else raw.get("id")
        number = len(self.by_id[part.model]) + 1 if given is None else schema.number(given, 1)
        if number in self.by_id[part.model]:
            raise BadValue(_("The id %(id)s is used twice.") % {"id": number})
        fields = part.fields
        note_unknown(raw, {"id", *fields, *(child.key for child in part.parts)}, self.warnings)
        own = {name: field for name, field in fields.items() if field.related_model is not Roll and name != "image"}
        row = build(part.model, own, raw, self.value, **({part.parent: parent} if parent else {}))
        self.by_id[part.model][number] = row
        if isinstance(row, Row):
            row.mend()
        if part.model is Target or (part.model is Ask and raw.get("roll") is not None):
            self._await_roll(row, raw.get("roll"))
        if part.model is GameSession and "recap_shared" not in raw:
            row.recap_shared = bool(row.recap)  # The file is from before drafts, when everyone read these words.
        for child in part.parts:
            self._read(child, raw, row, number)
        return row

    def _await_roll(self, row: Any, raw: Any) -> None:
        with at("roll"):
            self.awaiting_rolls[type(row)].append((seq := schema.number(raw, 1, MAX_COUNT), row))
            if isinstance(row, Ask):
                if seq in self._answered:
                    raise BadValue(_("The id %(id)s is used twice.") % {"id": seq})
                self._answered.add(seq)
