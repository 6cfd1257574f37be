"""What Polymorph's events may hold, for checking a campaign's file."""

from rules import polymorph
from sheets.polymorph.tables import EFFECTS
from table.transfer.shapes import DICE, flag, many, name, number, one_of, record

SHAPES = {
    "data": {
        **dict.fromkeys(("darkness", "players", "danger"), number),
        **dict.fromkeys(("dangerous", "top_face_first", "holds", "criticals"), flag),
        **dict.fromkeys(("tier", "world"), one_of(*polymorph.Tier)),
        "competence": name,
        "effects": many(one_of(*EFFECTS)),
        "vantage": one_of(*polymorph.Vantage),
    },
    "answers": {
        **dict.fromkeys(("competence", "price"), flag),
        "danger": record("dice", "danger", "holds", dice=DICE, danger=number, holds=flag),
    },
}
