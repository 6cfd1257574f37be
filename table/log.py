"""The log: pages of entries, newest first, and what each viewer may do with one."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy

from sheets.models import Event
from sheets.records.viewer import Viewer
from table.play import play_of

PAGE_SIZE = 30
SHEET_SIZE = 10
KINDS = {
    "rolls": gettext_lazy("Rolls"),
    "messages": gettext_lazy("Messages"),
    "counters": gettext_lazy("Counters"),
    "story": gettext_lazy("Everything else"),
}


def of_kind(kind: str, system: str) -> Q:
    counters = ("step", "edit", "harm", "undo", "tier", "rescue", *play_of(system).counter_events)
    events = {"rolls": ("roll",), "messages": ("say",), "counters": counters}
    return Q(kind__in=events[kind]) if kind in events else ~Q(kind__in=("roll", "say", *counters))


def with_rolls(events: QuerySet[Event]) -> QuerySet[Event]:
    """What drawing an entry needs, in the same query."""
    joined = events.select_related("roll", "character")
    return joined.defer("search", "character__notes", "character__description")


@dataclass(frozen=True)
class Page:
    events: list[Event]
    before: int | None  # Where the next page starts. Numbers, unlike offsets, are not shifted by new entries.


def page(viewer: Viewer, *filters: Q, size: int = PAGE_SIZE) -> Page:
    events = viewer.events().filter(*filters, logged=True, seq__lte=viewer.campaign.seq)
    found = list(with_rolls(events).order_by("-seq")[: size + 1])
    for event in found:
        event.campaign = viewer.campaign
    return Page(found[:size], found[size - 1].seq if len(found) > size else None)


def standing(viewer: Viewer, event: Event) -> tuple[str, bool]:
    """Viewers for whom this is equal get the same entry, so it is drawn once for all of them."""
    return viewer.role, viewer.owns(event.character) and (event.kind == "roll" or event.seat_id == viewer.seat_id)
