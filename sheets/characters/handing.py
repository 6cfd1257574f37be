"""Handing a thing from a sheet or the party's stash to another sheet or to the stash."""

from collections import defaultdict
from functools import cache
from typing import Any

from django.utils.translation import gettext as _

from sheets.characters import keeping_asides
from sheets.inputs import Refusal
from sheets.models import Audience, Change, Character
from sheets.models.stash import Handed, Stashed, StashedThing
from sheets.records import rows
from sheets.records.journal import Pen
from sheets.records.replay import touching


@cache
def _stashed_as() -> dict[type[Handed], type[Stashed]]:
    return {model.taken_as: model for model in rows.kinds().values() if issubclass(model, Stashed)}


def stash_kinds(system: str) -> list[type[StashedThing]]:
    kinds = _stashed_as().values()
    return [model for model in kinds if issubclass(model, StashedThing) and model.only_in in ("", system)]


def is_a_thing(row: Any) -> bool:
    """Say whether this line of a sheet can be handed over by itself."""
    return issubclass(_stashed_as().get(type(row), Stashed), StashedThing)


def handed_on(deleted: list[Any]) -> list[Any]:
    """Pick the rows whose twin is elsewhere: they were handed over, or came by a handing that has been undone."""
    by_key = {(row.kind_name(), row.pk): row for row in deleted if isinstance(row, Handed)}
    moves = Change.objects.filter(touching(by_key), field="deleted", event__kind="hand")
    found = moves.values_list("model", "row", "new", "event__undone") if by_key else ()
    return [by_key[kind, pk] for kind, pk, left, undone in found if left != undone]


def _twin(row: Handed, to: Character | None, **in_stash: Any) -> Any:
    line: Any = row.taken_as if isinstance(row, Stashed) else type(row)
    cargo = row.for_readers(row.cargo)
    return line(character=to, **cargo) if to else _stashed_as()[line](**in_stash, **cargo)


def _add(pen: Pen, twins: list[Any]) -> None:
    by_kind = defaultdict(list)
    for twin in twins:
        by_kind[type(twin)].append(twin)
    for alike in by_kind.values():
        rows.ensure_room(alike[0].siblings(), len(alike))
        pen.add(*alike)


def _arrive(pen: Pen, twin: Any) -> None:
    """What is counted joins a pile of the same name and text, so that coins stay one line."""
    if count := getattr(twin, "quantity", 0):
        piles = twin.siblings().filter(name=twin.name, text=twin.text)
        if pile := piles.filter(quantity__lte=twin.bounds("quantity")[1] - count).first():
            pen.step(pile, "quantity", count)
            return
    _add(pen, [twin])


def hand(pen: Pen, thing: Any, to: Character | None, count: int = 0, *, secret: bool = False) -> None:
    """To a character or, with none, to the stash. Of what is counted, `count` goes, or else all."""
    giver, held = thing.sheet_of, getattr(thing, "quantity", 1)
    if count > held:
        raise Refusal(_("That is more than there is: %(count)s.") % {"count": held})
    twin, belongings = _twin(thing, to, campaign=pen.campaign), thing.belongings()
    if to:
        twin.vet_arrival(to)
    for row in thing.left_behind():
        pen.set(row, deleted=True)
    if 0 < count < held:
        twin.quantity = count
        pen.do(thing, "spend", "quantity", count)
    else:
        for row in (thing, *belongings):
            pen.do(row, "leave", "deleted", row.seal)
        if giver:
            kept = keeping_asides.listed((row, "text") for row in (thing, *belongings))
            keeping_asides.note_down(pen, giver, "notes" if giver.seat_id or giver.is_shared else "gm_notes", kept)
    _arrive(pen, twin)
    _add(pen, [_twin(row, to, whole=twin) for row in belongings])
    _announce(pen, twin, giver, to, secret)


def _announce(pen: Pen, thing: Any, giver: Character | None, to: Character | None, secret: bool) -> None:
    """Players read "Someone" for a hidden character, and nothing of what passes between two."""
    people = [each for each in (giver, to) if each]
    hidden = [each.name for each in people if each.hidden]
    others = [each.seat_id for each in reversed(people) if each.seat_id not in (None, pen.seat.pk)]
    pen.event(
        "hand",
        audience=Audience.BLIND if len(hidden) == 2 else Audience.SECRET if secret else Audience.PUBLIC,
        reader_id=others[0] if secret and others else None,
        name=thing.name,
        number=getattr(thing, "quantity", None),
        names=[each.name for each in people],
        stash="" if giver and to else "in" if giver else "out",
        withheld=hidden or None,
    )
