"""What Godbound's events may hold, for checking a campaign's file."""

from table.transfer.shapes import DICE, flag, many, name, number, record

_DAMAGE = record("total", dice=DICE, modifier=number, straight=flag, total=number)
_STRIKE = record(
    "count", "hits", "total",
    **dict.fromkeys(("count", "hits", "total", "target"), number), dice=DICE, damage_dice=DICE, bonuses=many(number),
)  # fmt: skip
SHAPES = {
    "data": {
        **dict.fromkeys(("best_ac", "level", "count"), number),
        **dict.fromkeys(("source", "save"), name),
        **dict.fromkeys(("halves", "by_power"), flag),
        "strikes": many(_STRIKE, least=1),
        "hits": many(flag),
        "needs": many(number),
        **dict.fromkeys(("damage", "damage_dice"), _DAMAGE),
        "mods": many(record("value", value=number, why=name, name=name)),
    }
}
