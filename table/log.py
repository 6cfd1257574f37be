"""The log: pages of entries, newest first, and what each viewer may do with one."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy

from sheets.models import Audience, Event
from sheets.viewer import Viewer
from table.entries import MILESTONES, describe, roll_of
from table.systems import PLAYS

PAGE_SIZE = 30
_COUNTERS = ("step", "edit", "harm", "undo", "tier", "commit", "release", "rescue")
KINDS = {
    "rolls": (gettext_lazy("Rolls"), Q(kind="roll")),
    "messages": (gettext_lazy("Messages"), Q(kind="say")),
    "counters": (gettext_lazy("Counters"), Q(kind__in=_COUNTERS)),
    "story": (gettext_lazy("Everything else"), ~Q(kind__in=("roll", "say", *_COUNTERS))),
}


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


def entry_context(viewer: Viewer, event: Event, words: dict[str, Any]) -> dict[str, Any]:
    play, roll = PLAYS[viewer.campaign.system], roll_of(event)
    acts = viewer.is_gm or standing(viewer, event)[1]
    return {
        "event": event,
        "entry": describe(event, words, gm=viewer.is_gm),
        "roll": roll,
        "milestone": event.kind in MILESTONES,
        "rescue": roll and acts and play.rescue_offer(roll, viewer.campaign.settings, words),
        "consequence": roll and viewer.is_gm and play.consequence_offer(roll, words),
        "may_undo": acts and event.undoable and not event.undone and not roll and event.kind not in ("create", "give"),
        "may_read": event.kind == "handout" and viewer.role == "player",
        "may_void": roll and viewer.is_gm,
        "may_reveal": roll and viewer.is_gm and event.audience in (Audience.SECRET, Audience.BLIND),
    }
