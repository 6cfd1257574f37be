"""Each character's own colour, as a number that static/css/base.css gives a hue."""

from collections.abc import Iterable

from django.db.models import QuerySet

from sheets.models import Character
from sheets.models.character import IN_PLAY
from sheets.prepared import prepared

COLOURS = 10


def favourite(pk: int) -> int:
    return pk % COLOURS + 1


@prepared
def in_play(campaign: int) -> QuerySet[Character]:
    return Character.objects.filter(IN_PLAY, campaign=campaign).only("companion", "seat", "name")


def dealt_to(members: Iterable[Character]) -> dict[int, int]:
    """Give each its favourite unless an older character has it, so that a new one changes nobody's."""
    found: dict[int, int] = {}
    taken: set[int] = set()
    for pk in sorted(each.pk for each in members):
        found[pk] = next(colour for step in range(COLOURS) if (colour := favourite(pk + step)) not in taken)
        taken = set() if len(taken) == COLOURS - 1 else taken | {found[pk]}
    return found
