"""What was last done in the library, so that the GM can take it back there."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q

from sheets.games.pieces import switched_off
from sheets.library.shelves import kinds_of
from sheets.models import Change, Event
from sheets.records import history
from sheets.records.rows import in_campaign
from sheets.records.viewer import Viewer
from sheets.systems import vocabulary

LISTED = 8
REACH = 500  # Events. A deletion that is older can still be undone from the log.


@dataclass(frozen=True)
class Recent:
    event: Event
    first: history.Difference
    more: int


def latest(viewer: Viewer) -> list[Recent]:
    campaign, shelved = viewer.campaign, Q()
    kinds = {kind: model for kind, model in kinds_of(campaign.system).items() if not switched_off(campaign, kind)}
    for kind, model in kinds.items():
        own = in_campaign(model, campaign).filter(**model.shelved_when).values("pk")
        shelved |= Q(model=kind, row__in=own) if model.shelved_when else Q(model=kind)
    first = Change.objects.filter(event=OuterRef(OuterRef("pk"))).values("pk")[:1]
    # An event that is named after a kind puts one of its entries to use.
    here = Exists(Change.objects.filter(shelved, pk=first)) | Q(kind__in=kinds)
    events = viewer.events().filter(here, seq__gt=campaign.seq - REACH, undoable=True).exclude(kind="undo")
    words = vocabulary(campaign)
    return [
        Recent(event, history.describe(event.changes.all()[0], words), event.changes.count() - 1)
        for event in events.order_by("-seq")[:LISTED]
    ]
