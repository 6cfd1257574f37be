"""What the JSON fields may hold. A key that is not listed is kept as it is, as long as both databases can store it."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _

from rules import polymorph
from sheets.transfer import values
from sheets.transfer.jsonfile import shown
from sheets.transfer.values import BadValue, flag, text

Shape = Callable[[Any], Any]
MAX_LIST = 2000
FAR = 10**12


def number(raw: Any) -> int:
    return values.number(raw, -FAR, FAR)


def positive(raw: Any) -> int:
    return values.number(raw, 1, 10_000)


def name(raw: Any) -> str:
    return text(raw, 200)


def one_of(*choices: Any) -> Shape:
    plain = list(map(str, choices))
    return lambda raw: values.choice(raw, plain)


def anything(raw: Any) -> Any:
    if isinstance(raw, dict):
        return record()(raw)
    if isinstance(raw, list):
        return many(anything)(raw)
    return raw if raw is None or isinstance(raw, bool) else text(raw) if isinstance(raw, str) else number(raw)


def many(shape: Shape, least: int = 0) -> Shape:
    def read(raw: Any) -> list[Any]:
        if not isinstance(raw, list) or not least <= len(raw) <= MAX_LIST:
            message = _("“%(value)s” is not a list with a length from %(low)s to %(high)s.")
            raise BadValue(message % {"value": shown(raw), "low": least, "high": MAX_LIST})
        return list(map(shape, raw))

    return read


def record(*required: str, others: Shape = anything, **shapes: Shape) -> Shape:
    def read(raw: Any) -> dict[str, Any]:
        found = {}
        for key, value in an_object(raw).items():
            try:
                if value is not None:
                    found[name(key)] = shapes.get(key, others)(value)
            except BadValue as error:
                raise BadValue(f"{shown(key)}: {error}") from None
        for key in required:
            if key not in found:
                raise BadValue(_("“%(key)s” is missing.") % {"key": key})
        return found

    return read


def an_object(raw: Any) -> dict[str, Any]:
    if not isinstance(raw, dict):
        raise BadValue(_("“%(value)s” is not an object in braces.") % {"value": shown(raw)})
    return raw


def _die(raw: Any) -> dict[str, Any]:
    die: dict[str, Any] = _DIE(raw)
    values.number(die["face"], 1, die["sides"])
    return die


_DIE = record("sides", "face", sides=positive, face=positive, dropped=flag, negative=flag)
_DICE = many(_die, least=1)
_DAMAGE = record("total", dice=_DICE, modifier=number, straight=flag, total=number)
_TIER = one_of(*polymorph.Tier)
_KEYS: dict[str, Shape] = {
    **dict.fromkeys(
        ("name", "word", "what", "to", "foe", "against", "whose", "reason", "competence", "duration"), name
    ),
    **dict.fromkeys(("total", "target", "best_ac", "number", "level", "darkness", "players", "danger"), number),
    **dict.fromkeys(("typed", "dangerous", "top_face_first", "holds"), flag),
    "text": text,
    "formula": text,
    "names": many(name),
    "options": many(name),
    "tier": _TIER,
    "world": _TIER,
    "vantage": one_of(*polymorph.Vantage),
    "dice": _DICE,
    "damage": _DAMAGE,
    "damage_dice": _DAMAGE,
    "mods": many(record("value", value=number, why=name, name=name)),
    "moves": many(record("who", "what", "old", "new", who=name, what=name, old=number, new=number)),
}
_DANGER_TEST = record("dice", "danger", "holds", dice=_DICE, danger=number, holds=flag)

BY_FIELD: dict[str, Shape] = {
    "data": record(gm=record(**_KEYS), **_KEYS),
    "answers": record(competence=flag, price=flag, note=text, danger=_DANGER_TEST),
    "attendance": many(name),
    "renamed": record(others=lambda raw: text(raw, 40, one_line=True)),
}
