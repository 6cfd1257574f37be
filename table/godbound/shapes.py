"""What Godbound's events may hold, for checking a campaign's file."""

from table.transfer.shapes import DICE, flag, many, name, number, record

_DAMAGE = record("total", dice=DICE, modifier=number, straight=flag, total=number)
SHAPES = {
    "data": {
        **dict.fromkeys(("best_ac", "level", "count"), number),
        **dict.fromkeys(("source", "save"), name),
        "halves": flag,
        "hits": many(flag),
        "needs": many(number),
        **dict.fromkeys(("damage", "damage_dice"), _DAMAGE),
        "mods": many(record("value", value=number, why=name, name=name)),
    }
}
