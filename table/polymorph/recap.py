"""What a Polymorph recap tells: hazards, Darkness, prices paid and deaths."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from django.utils.translation import gettext as _

from sheets.models import Event
from sheets.polymorph.game_tables import NEXT_ROLLS, in_words
from sheets.terms import phrase
from table.entries import describe
from table.polymorph.darkness import DarknessChart
from table.polymorph.models import Hazard
from table.polymorph.moments import moments
from table.polymorph.sentences import is_stray
from table.recaps.highlights import Bullet, Happening, Highlights, roll_call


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
            roll_call(_("Against"), self.opponents(Hazard).values()),
            Bullet.of(self.words["darkness"], self.chart.summary if self.chart else ""),
        ]

    def happenings(self) -> Iterator[Happening]:
        wordless = {each.seq for each in self.evening.events if each.kind == "price_due" and not self._quote(each)}
        yield from (each for each in super().happenings() if each.seq not in wordless)
        for event in self.evening.rolls:
            if event.data["what"] == "door" and event.roll.failed and not is_stray(event.roll):
                yield Happening(event.seq, "death", Bullet.of(event.subject, _("Death"), tone="failure"))
            if event.roll.answers.get("price") and (note := event.roll.answers.get("note")):
                paid = Bullet.of(event.subject, phrase(_("Success at a [price]")), note)
                yield Happening(event.seq, "price", paid)
        # From the chart, so that the two cannot disagree.
        for before, now in pairwise(self.chart.turns if self.chart else ()):
            if now.tier != before.tier:
                news = f"{self.words['darkness']} {now.value}: {self.words[now.tier]}"
                yield Happening(now.seq, "crossing", Bullet.of("", news, now.reason))

    def _quote(self, event: Event) -> str:
        return describe(event, self.words).quote

    def is_attempt(self, event: Event) -> bool:
        return super().is_attempt(event) and event.data["what"] != "door" and "effects" not in event.data

    def remembered(self, event: Event) -> Bullet:
        """Of a roll on a table, tell only what came of it."""
        if "effects" not in event.data:
            return super().remembered(event)
        entry, lasting = describe(event, self.words), [key for key in event.data["effects"] if key not in NEXT_ROLLS]
        result = event.data.get("text") or in_words(lasting, self.words) or entry.sentence or entry.verdict
        return Bullet.of(entry.who, entry.title, result, tone=entry.tone)

    def rarity(self, event: Event) -> int:
        roll = event.roll
        if event.data["what"] == "door":
            return 0 if is_stray(roll) else 4
        if roll.applied and not roll.answers.get("danger", {}).get("holds", True):
            return 3
        return super().rarity(event)
