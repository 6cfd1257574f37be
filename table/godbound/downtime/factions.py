"""Making a faction, and naming its patron."""

from typing import Any

from rules import godbound
from sheets.models import Audience, Character
from sheets.records import rows
from sheets.records.journal import Pen
from table.godbound.downtime.models import KIND, Faction, Patron
from table.models import Note


def found(pen: Pen, name: str, **numbers: Any) -> Faction:
    """A hidden page, with its numbers."""
    page = Note(campaign=pen.campaign, name=name, kind=KIND)
    rows.ensure_room(page.siblings())
    pen.add(page)
    return give_numbers(pen, page, **numbers)


def give_numbers(pen: Pen, page: Note, power: int = 1, **numbers: Any) -> Faction:
    """A page that had them once gets the same ones back."""
    faction: Faction | None = Faction.everything.filter(note=page).order_by("deleted").first()
    if faction:
        rows.restore(pen, faction)
        return faction
    rows.ensure_room(pen.campaign.factions.filter(note__deleted=False))
    cohesion = godbound.max_cohesion(power)
    pen.add(faction := Faction(campaign=pen.campaign, note=page, power=power, cohesion=cohesion, **numbers))
    pen.event("add", logged=False, audience=Audience.BLIND)
    return faction


def set_patron(pen: Pen, faction: Faction, hero: Character | None) -> None:
    if hero == faction.patron:
        return
    known = list(Patron.everything.filter(faction=faction))
    chosen = next((each for each in known if hero and each.character_id == hero.pk), None)
    for patron in known:  # Former ones too, so that no undo brings one back beside this one.
        pen.set(patron, deleted=patron != chosen)
    if hero and not chosen:
        pen.add(Patron(faction=faction, character=hero))
    pen.event("edit", logged=False, audience=Audience.BLIND)
