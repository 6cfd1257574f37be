"""Darkness over one evening, and the shapes that draw it."""

from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from typing import Any

from django.utils.translation import gettext as _

from rules import polymorph
from sheets.polymorph.reference import tier_ranges
from table.polymorph.moments import Moment

LONGEST_PAUSE = 20 * 60  # Seconds. A session left open overnight must not squeeze the play into a corner.
MAX_LISTED = 50


def _depth(moment: Moment) -> int:
    return list(polymorph.Tier).index(polymorph.Tier(moment.tier))


def _box(left: float, right: float, top: float, bottom: float) -> dict[str, str]:
    """In percent, so that the chart fills any width while its text keeps its size."""
    edges = {"x": left, "x2": right, "y": top, "y2": bottom, "width": right - left, "height": bottom - top}
    return {name: f"{value:.2f}%" for name, value in edges.items()}


class DarknessChart:
    def __init__(self, moments: list[Moment], words: dict[str, Any]) -> None:
        self.first, self.last, self.words = moments[0], moments[-1], words
        self.peak = max(moments, key=lambda moment: (moment.value, _depth(moment)))
        self.worst = max(moments, key=lambda moment: (_depth(moment), moment.value))
        self._top = max(self.peak.value, 2 * max(moment.players for moment in moments) + 1) + 1
        pauses = (min(max((b.when - a.when).total_seconds(), 0), LONGEST_PAUSE) for a, b in pairwise(moments))
        times = list(accumulate(pauses, initial=0.0))
        # The first and the last value each keep a little width, however short their time.
        places = [0.0, *(3 + 94 * time / (times[-1] or 1) for time in times[1:]), 100.0]
        self._spans = list(zip(moments, places, places[1:], strict=False))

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

        if len(set(map(named, self.turns))) == 1:
            return _("%(value)s all the time") % {"value": named(self.first)}
        sentence = _("%(first)s at first, %(peak)s at the highest, %(last)s at the end")
        if self.worst.tier != self.peak.tier:  # With fewer players, less Darkness made a worse world.
            sentence = _("%(first)s at first, %(peak)s at the highest, %(worst)s at the worst, %(last)s at the end")
        return sentence % {key: named(getattr(self, key)) for key in ("first", "peak", "worst", "last")}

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
