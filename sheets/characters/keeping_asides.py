"""Keeps asides with their writers when a sheet or a thing passes to people who will edit it."""

from collections.abc import Iterable
from typing import Any

from sheets import asides
from sheets.models import Character
from sheets.records.journal import Pen
from sheets.systems import SYSTEMS


def note_down(pen: Pen, character: Character, field: str, texts: Iterable[tuple[str, str]]) -> None:
    """Add the asides of these texts, each given with a name, to a character's notes."""
    kept = [f"{name}: {aside}" for name, text in texts for aside in asides.asides_in(text)]
    if kept:
        pen.set(character, **{field: "\n\n".join(filter(None, [getattr(character, field), *kept]))})


def move_to_the_gm(pen: Pen, character: Character) -> None:
    """Move every aside on a sheet to the GM's notes."""
    texts: list[tuple[Any, str]] = [(character, "description"), (character, "notes")]
    for model in SYSTEMS[pen.campaign.system].lists:
        if "text" in model.editable:  # Deleted lines too, as a player can bring one back.
            lines = model.everything.filter(character=character, text__contains=asides.MARK)
            texts += [(line, "text") for line in lines.order_by("pk")]
    texts = [(row, field) for row, field in texts if asides.MARK in getattr(row, field)]
    note_down(pen, character, "gm_notes", [(row.name, getattr(row, field)) for row, field in texts])
    for row, field in texts:
        pen.set(row, **{field: asides.without_asides(getattr(row, field))})
