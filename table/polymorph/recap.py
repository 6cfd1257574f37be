"""What a Polymorph recap tells: hazards, Darkness, prices paid and deaths."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from django.utils.translation import gettext as _

from sheets.models import Event
from sheets.terms import phrase
from table.polymorph.darkness import DarknessChart
from table.polymorph.models import Hazard
from table.polymorph.moments import moments
from table.polymorph.sentences import is_stray
from table.recaps.highlights import Bullet, Happening, Highlights, some_of


class PolymorphHighlights(Highlights):
    story = ("death", "create", "down", "price_due", "price", "handout", "crossing", "rest")
    personal = ("create", "price_due")
    vitals = ("hearts",)
    chart_template = "table/polymorph/_darkness_chart.html"

    @cached_property
    def chart(self) -> DarknessChart | None:
        found = moments(self.evening)
        return DarknessChart(found, self.words) if found else None

    def facts(self) -> list[Bullet]:
        return [
            Bullet.of(_("Against"), some_of(list(self.opponents(Hazard).values()))),
            Bullet.of(self.words["darkness"], self.chart.summary if self.chart else ""),
        ]

    def happenings(self) -> Iterator[Happening]:
        yield from super().happenings()
        for event in self.evening.rolls:
            if event.data["what"] == "door" and event.roll.failed and not is_stray(event.roll):
                yield Happening(event.seq, "death", Bullet.of(event.subject, _("Death"), tone="failure"))
            if event.roll.answers.get("price"):
                paid = Bullet.of(event.subject, phrase(_("Success at a [price]")), event.roll.answers.get("note", ""))
                yield Happening(event.seq, "price", paid)
        # From the chart, so that the two cannot disagree.
        for before, now in pairwise(self.chart.turns if self.chart else ()):
            if now.tier != before.tier:
                news = f"{self.words['darkness']} {now.value}: {self.words[now.tier]}"
                yield Happening(now.seq, "crossing", Bullet.of("", news, now.reason))

    def rarity(self, event: Event) -> int:
        roll = event.roll
        if event.data["what"] == "door":
            return 0 if is_stray(roll) else 4
        if roll.applied and not roll.answers.get("danger", {}).get("holds", True):
            return 3
        return super().rarity(event)
