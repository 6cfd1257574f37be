"""Rolling dice that stand in a text. The roll is public only if everyone may read that passage."""

from typing import Any

from django.db.models import TextField

from rules import inline
from sheets import asides
from sheets.dice import Dice
from sheets.inputs import MAX_NAME
from sheets.models import Audience, Character, Record, Row, Seat
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer
from sheets.systems import vocabulary
from table import rolls, sessions
from table.entries import describe
from table.models import Note, Roll, Stage
from table.play import Result, play_of


def _as_read(viewer: Viewer, row: Row, field: str) -> str:
    """Give a long text as this viewer reads it, or nothing if it is kept from them."""
    if isinstance(row, Roll):
        entry = describe(row.event, vocabulary(viewer.campaign), gm=viewer.is_gm)
        return entry.quote if entry.dice_of and viewer.sees(row.event) else ""
    if not any(isinstance(each, TextField) and each.editable and each.name == field for each in row._meta.fields):
        return ""
    if getattr(row, "deleted", False) or not viewer.knows(row.sheet_of):
        return ""
    if not isinstance(row, Record):
        return viewer.reads(row, field) if row.is_read_by(viewer.seat, field) else ""
    if not row.seen_from(viewer.campaign, viewer.seat).filter(pk=row.pk).exists():
        return ""
    if viewer.is_gm or (field in row.public_fields and viewer.edits(row, field)):
        return str(getattr(row, field))
    return getattr(row.glimpse(), field, "")


def _holds(text: str, roll: inline.Roll) -> bool:
    return any((each.formula, each.label) == (roll.formula, roll.label) for each in inline.find(text))


def _roller(seat: Seat, viewer: Viewer, row: Row) -> Character | None:
    if row.sheet_of and viewer.plays(row.sheet_of):
        character: Character = row.sheet_of
        return character
    return None if seat.is_gm else Character.own(seat)


def _source(row: Row) -> dict[str, str]:
    """Name where the dice stand. On a character's own text, the entry names them already."""
    kind = Note.kind_name() if isinstance(row, Stage) else row.kind_name()  # The stage holds a copy of a page.
    return {} if isinstance(row, Character | Roll) else {"source": getattr(row, "name", ""), "source_kind": kind}


def found_in(viewer: Viewer, row: Row, field: str, written: str) -> inline.Roll | None:
    """Give the roll that a button holds, if it still stands in a text that this viewer may read."""
    roll = inline.read(written)
    return roll if roll and _holds(_as_read(viewer, row, field), roll) else None


def roll_in(pen: Pen, row: Row, field: str, roll: inline.Roll, audience: str, *, in_aside: bool = False) -> Roll:
    """Make a roll that was found in a text. `in_aside` tells it from the same dice in a passage that is open."""
    data: dict[str, Any] = rolls.free_dice(roll.formula, Dice())
    faces = [each["face"] for each in data["dice"]]
    data["chart"] = play_of(pen.campaign.system).damage_in_text(row, roll.formula, faces)
    label, roller = {"name": roll.label[:MAX_NAME]}, _roller(pen.seat, Viewer(pen.campaign, pen.seat), row)
    if not in_aside and _holds(asides.without_asides(_as_read(Viewer(pen.campaign), row, field)), roll):
        # Only what can be withdrawn is named: a record, or a line of the roller's own sheet.
        data |= label | (_source(row) if isinstance(row, Record) or (roller and roller == row.sheet_of) else {})
    else:
        audience = Audience.SECRET if audience == Audience.PUBLIC else audience
        # GMs see a secret roll, but not a page that a player keeps to themselves.
        if not (isinstance(row, Record) and row.writer_id and not row.is_shown):
            data["private"] = {key: value for key, value in (label | _source(row)).items() if value} or None
    sessions.arrive(pen, audience)
    return rolls.record(pen, roller, "free", Result(data), audience)
