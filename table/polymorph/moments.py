"""Darkness and N at each moment of an evening. They are read from the journal, so no later setting moves them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from rules import polymorph
from sheets.models import Audience, Change, Event
from sheets.people.campaigns import MAX_SEATS
from table.recaps.evening import MAX_ENTRIES, Evening


@dataclass(frozen=True)
class Moment:
    seq: int
    when: datetime
    value: int
    players: int
    reason: str = ""

    @property
    def tier(self) -> str:
        return str(polymorph.tier(self.value, self.players))


def _setting(evening: Evening, field: str, seq: int) -> int:
    """Just before that event: what the next change found or, with none, what it is now."""
    settings = evening.campaign.settings
    changes = Change.objects.filter(model=settings.kind_name(), row=settings.pk, field=field, event__seq__gte=seq)
    found = changes.values_list("old", flat=True).first()
    return int(getattr(settings, field) if found is None else found)


def _possible(players: int) -> int:
    return min(max(players, 1), MAX_SEATS)


def _fitted(players: int, value: int, tier: str) -> int:
    """The N nearest to this one that puts the value in the tier."""
    if polymorph.tier(value, players) == tier:
        return players
    fitting = (count for count in range(1, MAX_SEATS + 1) if polymorph.tier(value, count) == tier)
    return min(fitting, key=lambda count: abs(count - players), default=players)


def _as_shown(evening: Evening, events: list[Event]) -> Iterator[Moment]:
    """Release 0.1.0 kept N only in rolls. Between those, it is fitted to the tier that the log last announced."""
    start = events[0]
    value = _setting(evening, "darkness", start.seq)
    came = start.data.get("names", ()) if start.kind == "session_start" else evening.session.attendance
    players = _possible(start.data.get("players") or _setting(evening, "fixed_players", start.seq) or len(came))
    tier = str(polymorph.tier(value, players))
    for event in events:
        data: dict[str, Any] = event.data
        move = next((move for move in data.get("moves", ()) if move["what"] == "darkness"), None)
        value = max(move["new"], 0) if move else value
        if "players" in data:
            players = _possible(data["players"])
            tier = str(polymorph.tier(value, players))
        else:
            tier = data.get("tier", tier)
            players = _fitted(players, value, tier)
        reason = data.get("reason", "") if move and event.is_public else ""
        yield Moment(event.seq, event.created, value, players, reason)


def _without_slips(events: list[Event], shown: list[Moment]) -> Iterator[Moment]:
    """A change that was taken back within the evening is left out, together with the undo that mirrors it."""
    steps = [(now.value - before.value, now.players - before.players) for before, now in pairwise(shown)]
    undone: dict[tuple[int, int], list[int]] = {}
    for place, (event, (darker, more)) in enumerate(zip(events[1:], steps, strict=True)):
        if event.kind == "undo" and (mirrored := undone.get((-darker, -more))):
            steps[place] = steps[mirrored.pop()] = (0, 0)
        elif event.undone:
            undone.setdefault((darker, more), []).append(place)
    value, players = shown[0].value, shown[0].players
    yield shown[0]
    for moment, (darker, more) in zip(shown[1:], steps, strict=True):
        value, players = value + darker, players + more
        reason = moment.reason or (_("players: %(count)s") % {"count": _possible(players)} if more else "")
        yield replace(moment, value=max(value, 0), players=_possible(players), reason=reason)


def moments(evening: Evening) -> list[Moment]:
    # N is on every screen, even when the event that changed it is on none.
    telling = Q(audience=Audience.PUBLIC, logged=True) | (Q(data__has_key="players") & ~Q(kind="roll"))
    found = evening.campaign.events.filter(evening.during, telling).defer("search", "topics")
    events = list(found.order_by("-seq")[:MAX_ENTRIES])[::-1]
    return list(_without_slips(events, list(_as_shown(evening, events)))) if events else []
