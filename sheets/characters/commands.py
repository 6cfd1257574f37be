"""Commands on a whole character."""

from copy import copy
from typing import Any

from django.utils.translation import gettext as _

from sheets.characters import keeping_asides
from sheets.characters.forms import Player
from sheets.inputs import MAX_NAME, Refusal
from sheets.models import Audience, Character, Portrait, Seat
from sheets.records import rows, text_changes
from sheets.records.journal import Pen
from sheets.systems import SYSTEMS
from sheets.terms import phrase


def give(pen: Pen, characters: list[Character], to: Player) -> None:
    """Change who plays these characters. Offering or hiding any number of them is one entry, for GMs only."""
    if pen.campaign.solo and to.seat is None:
        raise Refusal(_("A sheet made alone stays yours. To hand it to someone, copy it to a campaign."))
    moved = []
    for character in characters:
        if (character.seat_id, character.companion, character.hidden) == (to.seat_id, to.companion, to.hidden):
            continue
        _move_notes(pen, character, to)
        pen.set(character, seat_id=to.seat_id, companion=to.companion, hidden=to.hidden)
        if to.seat:
            pen.event("give", character, name=to.seat.name)
        elif to.companion:
            pen.event("share", character)
        else:
            moved.append(character.name)
    if moved:
        pen.event("hide" if to.hidden else "offer", audience=Audience.BLIND, names=moved)


def _joined(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def _move_notes(pen: Pen, character: Character, to: Player) -> None:
    """Keep private notes and asides from the party, and a GM's asides from a player.

    From the party they go back to whoever had them, unless the GM has edited them since.
    """
    if to.companion and to.seat is None:
        taken = keeping_asides.take_out(pen, character, "description")
        pen.set(character, gm_notes=_joined(character.gm_notes, character.notes, *taken), notes="")
    elif to.seat and not to.seat.is_gm and not keeping_asides.is_for_players(character):
        taken = keeping_asides.take_out(pen, character, "description", "notes")
        keeping_asides.note_down(pen, character, "gm_notes", taken)
    elif character.is_shared and (last := character.changes.filter(field="gm_notes").select_related("event").last()):
        then = {each.field: each for each in last.event.changes.all()}
        owner = then["seat_id"].old if "seat_id" in then else None
        if last.event.kind == "share" and "hidden" not in then and owner == to.seat_id:
            text_changes.lengthen(last, character.gm_notes)
            kept = last.new.removeprefix(last.old and f"{last.old}\n\n")
            pen.set(character, gm_notes=last.old, notes=_joined(kept, character.notes))


def take(pen: Pen, character: Character, seat: Seat) -> None:
    if character.companion:
        raise Refusal(_("This is a companion, or belongs to the whole party, so it cannot be taken. Choose another."))
    if character.seat_id not in (None, seat.pk) or character.retired:
        raise Refusal(phrase(_("Someone else has just taken this [character]. Choose another.")))
    give(pen, [character], Player(seat))


def _twin(row: Any, character: Character) -> Any:
    twin = copy(row)
    twin.pk, twin._state.adding, twin.character = None, True, character
    return twin


def duplicate(pen: Pen, original: Character, seat: Seat | None, *, by_gm: bool) -> Character:
    """Copy a character into the pen's campaign, which may be another. `by_gm` is about the original's campaign."""
    rows.ensure_room(pen.campaign.characters.all())
    name = original.name
    if original.campaign_id == pen.campaign.pk:
        name = (_("%(name)s (copy)") % {"name": name})[:MAX_NAME]
    twin = Character(
        campaign=pen.campaign, seat=seat, name=name, description=original.description, notes=original.notes
    )
    twin.group = original.group if original.campaign_id == pen.campaign.pk else ""
    twin.hidden = original.hidden and seat is None
    twin.gm_notes = original.gm_notes if by_gm and pen.seat.is_gm else ""
    if original.companion and not pen.campaign.solo:
        # The copy must not become a player's own character, nor open a companion's notes to the party.
        if seat is None and original.campaign_id == pen.campaign.pk:
            twin.seat_id = original.seat_id
        twin.companion = original.is_shared or twin.seat_id is not None
    if original.portrait:
        twin.portrait = Portrait.objects.create(campaign=pen.campaign, image=original.portrait.image)
    pen.add(twin)
    _twin(original.stats, twin).save()
    for model in SYSTEMS[pen.campaign.system].lists:
        model.objects.bulk_create(_twin(row, twin) for row in model.objects.filter(character=original))
    pen.event("create", twin, logged=not twin.is_ready_made)
    return twin


def set_portrait(pen: Pen, character: Character, image: bytes | None) -> None:
    portrait = Portrait.objects.create(campaign=pen.campaign, image=image) if image else None
    pen.set(character, portrait_id=portrait.pk if portrait else None)
    if pen.has_changes:
        pen.event("edit", character, logged=False)
