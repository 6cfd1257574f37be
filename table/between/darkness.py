"""Darkness over one evening, and the shapes that draw it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from typing import Any

from django.utils.translation import gettext as _

from rules import polymorph
from sheets.models import Change, Event
from sheets.polymorph.reference import tier_ranges
from table.between.evening import Evening

LONGEST_PAUSE = 20 * 60  # Seconds. A session left open overnight must not squeeze the play into a corner.
MAX_LISTED = 50


@dataclass(frozen=True)
class Moment:
    when: datetime
    value: int
    players: int
    reason: str = ""

    @property
    def tier(self) -> str:
        return str(polymorph.tier(self.value, self.players))


def _move(event: Event) -> dict[str, Any] | None:
    return next((move for move in event.data.get("moves", ()) if move["what"] == "darkness"), None)


def _first_value(evening: Evening) -> int:
    for event in evening.events:
        if "darkness" in event.data:
            return int(event.data["darkness"])
        if move := _move(event):
            return int(move["new" if event.kind == "undo" else "old"])  # What it took back is not in the evening.
    # Untouched all evening, it is what the next change found or, with none, what it is now.
    settings = evening.campaign.settings
    changes = Change.objects.filter(model=settings.kind_name(), row=settings.pk, field="darkness")
    found = changes.filter(event__seq__gt=evening.events[-1].seq).values_list("old", flat=True).first()
    return int(settings.darkness if found is None else found)


def _moments(evening: Evening) -> Iterator[Moment]:
    """N is known from the rolls, each of which keeps that of its moment, or else from who came."""
    settings = evening.campaign.settings
    players = settings.players if evening.is_under_way else settings.fixed_players or len(evening.session.attendance)
    players = next((event.data["players"] for event in evening.events if "players" in event.data), max(1, players))
    value = _first_value(evening)
    yield Moment(evening.events[0].created, value, players)
    for event in evening.events:
        move, players = _move(event), event.data.get("players", players)
        value = move["new"] if move else value
        yield Moment(event.created, value, players, event.data.get("reason", "") if move else "")
    if evening.is_under_way:
        yield Moment(evening.events[-1].created, value, settings.players)


def _box(left: float, right: float, top: float, bottom: float) -> dict[str, str]:
    """In percent, so that the chart fills any width while its text keeps its size."""
    edges = {"x": left, "x2": right, "y": top, "y2": bottom, "width": right - left, "height": bottom - top}
    return {name: f"{value:.2f}%" for name, value in edges.items()}


class Course:
    def __init__(self, moments: list[Moment], words: dict[str, Any]) -> None:
        self.first, self.last, self.words = moments[0], moments[-1], words
        self.peak = max(moments, key=lambda moment: moment.value)
        self._top = max(self.peak.value, 2 * max(moment.players for moment in moments) + 1) + 1
        pauses = (min(max((b.when - a.when).total_seconds(), 0), LONGEST_PAUSE) for a, b in pairwise(moments))
        times = list(accumulate(pauses, initial=0.0))
        # The first and the last value each keep a little width, however short their time.
        places = [0.0, *(3 + 94 * time / (times[-1] or 1) for time in times[1:]), 100.0]
        self._spans = list(zip(moments, places, places[1:], strict=False))

    @classmethod
    def of(cls, evening: Evening) -> "Course | None":
        has_darkness = "darkness" in evening.campaign.settings.logged
        return cls(list(_moments(evening)), evening.words) if has_darkness and evening.events else None

    def _height(self, value: float) -> float:
        return 100 - 100 * (value + 0.5) / (self._top + 0.5)

    def _runs(self, *fields: str) -> Iterator[tuple[Moment, float, float]]:
        for _same, spans in groupby(self._spans, lambda span: [getattr(span[0], field) for field in fields]):
            run = list(spans)
            yield run[0][0], run[0][1], run[-1][2]

    @cached_property
    def turns(self) -> list[Moment]:
        return [moment for moment, _left, _right in self._runs("value", "players")]

    @property
    def listed(self) -> list[Moment]:
        return self.turns[-MAX_LISTED:]

    @property
    def summary(self) -> str:
        def named(moment: Moment) -> str:
            return f"{moment.value} ({self.words[moment.tier]})"

        if len(self.turns) == 1:
            return _("%(value)s all the time") % {"value": named(self.first)}
        values = {"first": named(self.first), "peak": named(self.peak), "last": named(self.last)}
        sentence = _("%(first)s at first, %(peak)s at the highest, %(last)s at the end")
        return sentence % values

    def _limits(self, players: int) -> Iterator[tuple[str, float, float]]:
        """A threshold lies between the last value of one tier and the first of the next."""
        edges = (-0.5, players + 0.5, 2 * players + 0.5, self._top)
        for tier, (low, high) in zip(polymorph.Tier, pairwise(edges), strict=True):
            yield str(tier), self._height(high), self._height(low)

    @property
    def bands(self) -> Iterator[dict[str, str]]:
        for moment, left, right in self._runs("players"):
            for tier, top, bottom in self._limits(moment.players):
                yield {"tier": tier, **_box(left, right, top, bottom)}

    @property
    def legend(self) -> dict[str, str]:
        return tier_ranges(self.last.players)

    @property
    def ticks(self) -> dict[int, str]:
        players = self.last.players
        values = [0, self._top - 1]
        for value in (players, 2 * players):
            if all(abs(value - other) >= self._top / 14 for other in values):
                values.append(value)
        return {value: f"{self._height(value):.2f}%" for value in values}

    @property
    def steps(self) -> Iterator[dict[str, str]]:
        """Each runs level from `x` to `x2` at `y`, having come up or down from `y2`."""
        before = self.first.value
        for moment, left, right in self._runs("value"):
            yield _box(left, right, self._height(moment.value), self._height(before))
            before = moment.value
