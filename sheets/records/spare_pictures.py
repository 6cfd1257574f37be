"""Frees the room of pictures that nothing shows: replaced ones, and those of deleted rows.

The journal names them, so each row stays, with one clear pixel for its image.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.db.models import Q, QuerySet, Sum
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from sheets.decoding import MB
from sheets.inputs import Refusal
from sheets.models import Audience, Campaign, Portrait
from sheets.records.journal import Pen
from sheets.records.rows import kinds

WORTH_CLEARING = 10 * MB
CLEARED = bytes.fromhex("524946461a000000574542505650384c0d0000002f00000010071011118888fe0700")


def _holders(campaign: Campaign) -> Iterator[tuple[QuerySet[Any], Any]]:
    """Give the rows of each kind that can hold a picture, deleted or not, and the field for it."""
    for model in kinds().values():
        for field in model._meta.fields:
            if field.related_model is Portrait:
                yield model._base_manager.filter(**{model.campaign_path: campaign.pk}), field


def _spare(campaign: Campaign) -> QuerySet[Portrait]:
    spare = campaign.portraits.all()
    for rows, field in _holders(campaign):
        owner = rows.model.campaign_path.removesuffix("campaign")  # A picture in a text goes with its page.
        shown = rows.filter(Q(deleted=False), **{f"{owner}deleted": False, f"{field.name}__isnull": False})
        spare = spare.exclude(pk__in=shown.values(field.name))
    return spare


def megabytes(campaign: Campaign) -> int:
    """Say how much room they take, or 0 if it is not worth clearing."""
    size: int = _spare(campaign).aggregate(size=Sum(Length("image")))["size"] or 0
    return size // MB if size >= WORTH_CLEARING else 0


def clear(pen: Pen) -> None:
    """It is for good. A deleted row comes back with no picture."""
    spare = _spare(pen.campaign)
    for rows, field in _holders(pen.campaign):
        rows.filter(**{f"{field.name}__in": spare}).update(**{field.name: None} if field.null else {"deleted": True})
    spare.update(image=CLEARED)
    pen.event("edit", logged=False, audience=Audience.BLIND)


def refuse_cleared(changes: Iterable[Mapping[str, Any]]) -> None:
    """Refuse values that would put a cleared picture back."""
    pks = {pk for values in changes for name in ("portrait_id", "picture_id") if (pk := values.get(name))}
    if pks and Portrait.objects.filter(pk__in=pks, image=CLEARED).exists():
        raise Refusal(_("Nothing was changed: the earlier picture was cleared to free room."))
