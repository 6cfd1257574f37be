"""Keeps asides with their writers when others edit their text, or a sheet or a thing passes to people who will."""

from collections.abc import Collection, Iterable
from copy import copy
from typing import Any

from django.utils.translation import gettext as _

from sheets import asides
from sheets.inputs import Refusal
from sheets.models import Change, Character, Event, Record, Row
from sheets.models.intents import Values
from sheets.records.journal import Pen
from sheets.systems import SYSTEMS

_HANDS = {"seat_id", "companion"}  # The fields that say who edits a sheet.


def listed(texts: Iterable[tuple[Any, str]]) -> list[str]:
    """Give the asides in these fields of these rows, each after its row's name."""
    return [f"{row.name}: {aside}" for row, field in texts for aside in asides.asides_in(getattr(row, field, ""))]


def note_down(pen: Pen, character: Character, field: str, texts: list[str]) -> None:
    if any(texts):
        pen.set(character, **{field: "\n\n".join(filter(None, [getattr(character, field), *texts]))})


def take_out(pen: Pen, character: Character, *fields: str) -> list[str]:
    """Take the asides out of these fields and of every line of a sheet, and list them."""
    texts: list[tuple[Any, str]] = [(character, each) for each in fields if asides.MARK in getattr(character, each)]
    for model in SYSTEMS[pen.campaign.system].lists:
        if "text" in model.editable:  # Deleted lines too, as a player can bring one back.
            lines = model.everything.filter(character=character, text__contains=asides.MARK)
            texts += [(line, "text") for line in lines.order_by("pk")]
    taken = listed(texts)
    for row, field in texts:
        pen.set(row, **{field: asides.without_asides(getattr(row, field))})
    return taken


def is_for_players(character: Character) -> bool:
    return not character.seat.is_gm if character.seat else character.is_shared


def _adds_one(field: str, old: Any, new: Any) -> bool:
    if field == "gm_notes" or not isinstance(new, str) or asides.MARK not in new:
        return False
    return bool({*asides.asides_in(new)} - {*asides.asides_in(old)})


def vet_edit(pen: Pen, row: Row, field: str, text: Any) -> None:
    """Refuse a GM's aside in a text that a player edits. Those that it holds already may stay."""
    if not pen.seat.is_gm or field in row.gm_only or not row.is_long(field) or asides.MARK not in text:
        return
    old = getattr(row, field)
    # A lone mark, as in "100%% sure", would make an aside of whatever is written after it.
    adds = text.count(asides.MARK) > old.count(asides.MARK) if asides.open_mark(old) else _adds_one(field, old, text)
    if adds and _a_player_edits(pen, row):
        message = _("Not saved: a player edits this text, and would read the aside. Move it to a hidden page.")
        raise Refusal(message)


def _a_player_edits(pen: Pen, row: Row) -> bool:
    if isinstance(row, Record) and row.writer_id:
        return pen.campaign.seats.filter(pk=row.writer_id, is_gm=False).exists()
    return bool(row.sheet_of and is_for_players(row.sheet_of))


def vet_undo(events: Collection[Event], changing: Iterable[tuple[Row, Values]]) -> None:
    """Refuse an undo that would give players a sheet with asides that were written for others."""
    later = Change.objects.filter(event__seq__gt=min(each.seq for each in events), event__undone=False)
    later = later.exclude(event__in=events).exclude(event__kind="undo")
    for row, values in changing:
        if isinstance(row, Character) and _HANDS & values.keys():
            after = copy(row)
            for name, value in values.items():
                setattr(after, name, value)
            gains = is_for_players(after) and (after.is_shared or not is_for_players(row))
            written = later.filter(character=row).values_list("field", "old", "new")
            crosses = gains and any(_adds_one(*each) for each in written)
        else:
            brings = any(_adds_one(name, getattr(row, name), value) for name, value in values.items())
            sheet = row.sheet_of if brings else None
            crosses = bool(sheet and is_for_players(sheet) and later.filter(character=sheet, field__in=_HANDS).exists())
        if crosses:
            message = _("Nothing was changed: this sheet has changed hands, and a player would read another's aside.")
            raise Refusal(message)
