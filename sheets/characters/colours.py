"""Each character's own colour, as a number that static/css/base.css gives a hue."""

from django.db.models import F, Q

from sheets.models import Campaign

COLOURS = 10


def favourite(pk: int) -> int:
    return pk % COLOURS + 1


def dealt(campaign: Campaign) -> dict[int, int]:
    """For those in play. Each has its favourite unless an earlier seat's has it, so newcomers change nobody's."""
    playing = campaign.characters.filter(Q(seat__deleted=False) | Q(seat=None, companion=True), retired=False)
    found: dict[int, int] = {}
    taken: set[int] = set()
    for pk in playing.order_by("companion", F("seat_id").asc(nulls_last=True), "pk").values_list("pk", flat=True):
        found[pk] = next(colour for step in range(COLOURS) if (colour := favourite(pk + step)) not in taken)
        taken = set() if len(taken) == COLOURS - 1 else taken | {found[pk]}
    return found
