"""Each character's own colour, as a number that static/css/base.css gives a hue."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Case, Max, OuterRef, Q, QuerySet, Subquery, When

from sheets.models import Change, Character
from sheets.models.character import IN_PLAY
from sheets.prepared import prepared

COLOURS = 10

# The change by which a character last came into play. Going from one seat to another is no such change.
_LAST_COMING = Subquery(
    Change.objects.filter(
        model="character", row=OuterRef("pk"), field__in=("deleted", "retired", "companion", "seat_id")
    )
    .filter(~Q(field="seat_id") | Q(old__isnull=True))
    .values("row")
    .annotate(last=Max("pk"))
    .values("last")
)
JOINED = Case(When(IN_PLAY, then=_LAST_COMING))  # A long campaign has hundreds who are not in play.


def favourite(pk: int) -> int:
    return pk % COLOURS + 1


@prepared
def in_play(campaign: int) -> QuerySet[Character]:
    return Character.objects.filter(IN_PLAY, campaign=campaign).only("name").annotate(joined=JOINED)


def dealt_to(members: Iterable[Any]) -> dict[int, int]:
    """Give each its favourite unless one that `joined` earlier has it, so that a newcomer changes nobody's."""
    found: dict[int, int] = {}
    taken: set[int] = set()
    for _joined, pk in sorted((each.joined or 0, each.pk) for each in members):
        found[pk] = next(colour for step in range(COLOURS) if (colour := favourite(pk + step)) not in taken)
        taken = set() if len(taken) == COLOURS - 1 else taken | {found[pk]}
    return found
