"""Commands on a whole character."""

from copy import copy
from typing import Any

from django.utils.translation import gettext as _

from sheets.inputs import MAX_NAME, Refusal
from sheets.models import Character, Portrait, Seat
from sheets.records import rows
from sheets.records.journal import Pen
from sheets.systems import SYSTEMS


def give(pen: Pen, character: Character, seat: Seat | None, companion: bool = False) -> None:
    """Move a character to a seat. With none, it is ready-made or, as a companion, the whole party's."""
    pen.set(character, seat_id=seat.pk if seat else None, companion=companion)
    if pen.has_changes and character.is_shared:
        pen.event("share", character)
    elif pen.has_changes:
        pen.event("give", character, logged=seat is not None, name=seat.name if seat else "")


def take(pen: Pen, character: Character) -> None:
    if character.companion:
        raise Refusal(_("This is a companion, or belongs to the whole party, so it cannot be taken. Choose another."))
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
