"""What the JSON fields may hold. A key that is not listed is kept as it is, as long as both databases can store it."""

from collections.abc import Callable, Mapping
from typing import Any

from django.utils.translation import gettext as _

from sheets.games import plain
from sheets.inputs import Refusal
from sheets.transfer import values
from sheets.transfer.jsonfile import shown
from sheets.transfer.values import BadValue, flag, text
from table.models.effects import SPANS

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
DICE = many(_die, least=1)
_DATA: dict[str, Shape] = {
    **dict.fromkeys(("name", "word", "what", "to", "foe", "against", "whose", "reason", "duration", "tier"), name),
    "game": name,
    "counts": record(others=number),
    **dict.fromkeys(("total", "target", "number", "of", "along", "rounds"), number),
    **dict.fromkeys(("undone", "redone"), many(number)),
    **dict.fromkeys(("typed", "redo", "imported"), flag),
    **dict.fromkeys(("text", "formula"), text),
    **dict.fromkeys(("names", "options", "withheld"), many(name)),
    **dict.fromkeys(("bearer", "span"), name),
    "ends": one_of(*SPANS),
    "withdrawn": one_of("public", "secret", "blind"),
    "over": many(text),
    "dice": DICE,
    "totals": many(number),
    "runs": many(positive),
    "moves": many(record("who", "what", "old", "new", who=name, what=name, old=number, new=number)),
}


def own_game(raw: Any) -> dict[str, Any]:
    try:
        return plain.own_part(raw)
    except Refusal as refusal:
        raise BadValue(str(refusal)) from refusal


def by_field(own: Mapping[str, Mapping[str, Shape]]) -> dict[str, Shape]:
    """With the keys that a system adds."""
    data = {**_DATA, **own.get("data", {})}
    return {
        "data": record(gm=record(**data), **data),
        "answers": record(note=text, **own.get("answers", {})),
        "attendance": many(name),
        "own_game": own_game,
        "renamed": record(others=lambda raw: text(raw, 40, one_line=True)),
    }
