"""The shapes of a campaign's JSON fields. A key that is not listed is kept, if both databases can store it."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from sheets.games import serializing
from sheets.schema import Shape, flag, many, name, number, one_of, record, text
from table import reckonings
from table.models.effects import SPANS

positive = partial(number, low=1, high=10_000)


def _die(raw: Any) -> dict[str, Any]:
    die: dict[str, Any] = _DIE(raw)
    number(die["face"], 1, die["sides"])
    return die


_DIE = record("sides", "face", sides=positive, face=positive, dropped=flag, negative=flag)
DICE = many(_die, least=1)
_STEP = record("what", "total", what=one_of(*reckonings.STEPS), total=number)
_RECKONINGS = many(
    record(
        "who", "parts", "steps",
        who=name, parts=many(number), steps=many(_STEP), damage_kind=name, reduction=number, waived=flag,
    )
)  # fmt: skip
_ALSO = record(
    "formula", "dice", "total", formula=text, dice=DICE, total=number, totals=many(number), name=name, what=name
)
_DATA: dict[str, Shape] = {
    **dict.fromkeys(("source", "source_kind"), name),
    "private": record(name=name, source=name, source_kind=name),
    "also": many(_ALSO),
    "cut": flag,
    "chart": number,
    **dict.fromkeys(("name", "word", "what", "to", "foe", "against", "whose", "reason", "duration", "tier"), name),
    "game": name,
    "stash": one_of("in", "out"),
    "counts": record(others=number),
    **dict.fromkeys(("total", "target", "number", "of", "along", "rounds"), number),
    **dict.fromkeys(("undone", "redone"), many(number)),
    **dict.fromkeys(("typed", "redo", "imported"), flag),
    **dict.fromkeys(("text", "formula", "written"), text),
    **dict.fromkeys(("names", "options", "withheld"), many(name)),
    **dict.fromkeys(("bearer", "span", "was"), name),
    "ends": one_of(*SPANS),
    "withdrawn": one_of("public", "secret", "blind"),
    "over": many(text),
    "dice": DICE,
    "totals": many(number),
    "reckonings": _RECKONINGS,
    "runs": many(positive),
    "moves": many(record("who", "what", "old", "new", who=name, what=name, old=number, new=number)),
}


def by_field(own: Mapping[str, Mapping[str, Shape]]) -> dict[str, Shape]:
    """Give each JSON field's shape, with the keys that a system adds."""
    data = {**_DATA, **own.get("data", {})}
    return {
        "data": record(gm=record(**data), **data),
        "answers": record(note=text, **own.get("answers", {})),
        "reckonings": _RECKONINGS,
        "attendance": many(name),
        "own_game": serializing.own_part,
        "renamed": record(others=lambda raw: text(raw, 40, one_line=True)),
    }
