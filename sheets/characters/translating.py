"""Gives a bundled ready-made character in the language of whoever takes it."""

import json
from collections.abc import Iterator
from typing import Any

from sheets.games import catalogue
from sheets.models import Character, LibraryEntry
from sheets.models.game import in_language
from sheets.records.journal import Pen
from sheets.records.rows import records
from sheets.systems import SYSTEMS


def _texts(value: Any) -> Iterator[dict[str, str]]:
    """Find each text in several languages within a part of a pack."""
    if isinstance(value, dict) and "en" in value:
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)


def _translations(character: Character) -> dict[str, str]:
    """Give in the active language each text that a pack has for it, and the first paragraph of its description."""
    packs = (json.loads(path.read_bytes()) for path in sorted(catalogue.PACKS[character.campaign.system]))
    found: dict[str, str] = {}
    for entry in (each for pack in packs for each in pack.get("characters", ())):
        if any(character.name in name.values() for name in _texts(entry["name"])):
            described = _texts(entry.get("description"))
            pitches = ({key: text.partition("\n")[0] for key, text in each.items()} for each in described)
            found |= {text: in_language(each) for each in (*_texts(entry), *pitches) for text in each.values()}
    return {old: new for old, new in found.items() if old != new}


def into_the_active_language(pen: Pen, character: Character) -> None:
    """Translate each text that is still as its pack has it. The caller's event holds the changes.

    Names stay if the library has them, as lines are matched to it by name. So do the character's own name, which the
    table knows, and the rest of its description, which names the others.
    """
    if not (translations := _translations(character)):
        return
    campaign = pen.campaign
    for shelf in records(campaign.system):
        if issubclass(shelf, LibraryEntry):
            for name in shelf.seen_from(campaign, None).filter(name__in=translations).values_list("name", flat=True):
                translations.pop(name, None)
    pitch, *rest = character.description.partition("\n")
    if pitch in translations:
        pen.set(character, description="".join([translations[pitch], *rest]))
    for model in SYSTEMS[campaign.system].lists:
        fields = {"name", "text", "word"}.intersection(model.editable)
        for row in model.objects.filter(character=character).order_by("pk") if fields else ():
            old = {field: getattr(row, field) for field in sorted(fields)}
            pen.set(row, **{field: translations[text] for field, text in old.items() if text in translations})
