"""Commands on a whole character."""

from copy import copy
from typing import Any

from django.utils.translation import gettext as _

from sheets.inputs import MAX_NAME, Refusal
from sheets.models import Character, Portrait, Seat
from sheets.records import rows
from sheets.records.journal import Pen
from sheets.systems import SYSTEMS


def give(pen: Pen, character: Character, seat: Seat | None) -> None:
    """Move a character to a seat or, with none, offer it as ready-made."""
    pen.set(character, seat_id=seat.pk if seat else None)
    if pen.has_changes:
        pen.event("give", character, logged=seat is not None, name=seat.name if seat else "")


def take(pen: Pen, character: Character) -> None:
    if character.seat_id not in (None, pen.seat.pk) or character.retired:
        raise Refusal(_("Someone else has just taken this character. Choose another."))
    give(pen, character, pen.seat)


def _twin(row: Any, character: Character) -> Any:
    twin = copy(row)
    twin.pk, twin._state.adding, twin.character = None, True, character
    return twin


def duplicate(pen: Pen, original: Character, seat: Seat | None) -> Character:
    """A copy in the pen's campaign, which may be another campaign of the same system."""
    rows.ensure_room(pen.campaign.characters.all())
    name = original.name
    if original.campaign_id == pen.campaign.pk:
        name = (_("%(name)s (copy)") % {"name": name})[:MAX_NAME]
    twin = Character(
        campaign=pen.campaign, seat=seat, name=name, description=original.description, notes=original.notes
    )
    if original.portrait:
        twin.portrait = Portrait.objects.create(campaign=pen.campaign, image=original.portrait.image)
    pen.add(twin)
    _twin(original.stats, twin).save()
    for model in SYSTEMS[pen.campaign.system].lists:
        model.objects.bulk_create(_twin(row, twin) for row in model.objects.filter(character=original))
    pen.event("create", twin, logged=seat is not None)
    return twin


def set_portrait(pen: Pen, character: Character, image: bytes | None) -> None:
    portrait = Portrait.objects.create(campaign=pen.campaign, image=image) if image else None
    pen.set(character, portrait_id=portrait.pk if portrait else None)
    if pen.has_changes:
        pen.event("edit", character, logged=False)
