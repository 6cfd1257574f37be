"""The prices that can still be called in."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, QuerySet

from sheets.characters.party import Party
from sheets.models import Event
from sheets.records.viewer import Viewer
from table.polymorph.prices.models import Price


def seen_by(viewer: Viewer) -> QuerySet[Price]:
    """Newest first."""
    counting = viewer.events().filter(roll__voided=False, seq=OuterRef("entry"))
    return Price.seen_from(viewer.campaign, viewer.seat).filter(Exists(counting), called=False).order_by("-id")


def with_events(viewer: Viewer, party: Party, prices: Iterable[Price]) -> list[tuple[Price, Event]]:
    """Give each with the event of the roll that it bought."""
    prices = list(prices)
    events = {event.seq: event for event in viewer.events().filter(seq__in=[price.entry for price in prices])}
    for event in events.values():
        event.subject = party.subject(event)
    return [(price, events[price.entry]) for price in prices if price.entry in events]
