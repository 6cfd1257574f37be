"""Tables to roll on."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from copy import copy
from functools import lru_cache
from itertools import islice
from typing import Any, Self

from django.core.validators import validate_slug
from django.db import models
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules import inline
from sheets import asides
from sheets import outcomes as stored
from sheets.inputs import MAX_TEXT, Refusal
from sheets.matching import name_key
from sheets.models.base import Row, line, text
from sheets.models.journal import Event
from sheets.models.library import LibraryEntry
from sheets.models.record import Glimpse
from sheets.models.traces import Traces, give_back, withdraw
from sheets.outcomes import Outcome
from sheets.tables import Table

MAX_PROBLEMS = 5
GIST = 200  # Letters of a table that is folded.

LINK = re.compile(r"!?\[\[(?P<name>(?:[^\[\]|\n\\]|\[[^\[\]|\n]*\]){1,400})(?:\\?\|(?P<words>[^\[\]\n]*))?\]\]")


def _without_names(text: str) -> str:
    """Leave only the words of each `[[Name|other words]]`, as the name may be a hidden table's."""
    return LINK.sub(lambda link: link["words"] if link["words"] and not inline.read(link["name"]) else link[0], text)


def _tables_in(event: Event) -> set[str]:
    """Name the table that was rolled, and those that it led to in the open."""
    linked = (each["name"] for each in event.data.get("also", ()) if each.get("what") == "table" and "name" in each)
    return {event.data.get("name", ""), *linked}


def _rolls_on(tables: Traces) -> list[Event]:
    rolls = tables.events(kind__in=("roll", "reveal"), data__what="table")
    return [each for each in rolls if tables.named(each, *_tables_in(each))]


_read = lru_cache(64)(Table)  # A line of the library asks for its table several times.


class LibraryTable(LibraryEntry):
    file_key = "library_tables"
    shelf_title, shelf_place = pgettext_lazy("to roll on", "Tables"), 60
    head_template = "table/tables/_head.html"
    tags_template = "table/tables/_problems.html"
    controls_template = "table/tables/_roll.html"
    text_template = "table/tables/_text.html"
    editor, dice_in_editor = "table/tables/_editor.html", False
    fields_template = "table/tables/_fields.html"
    public_fields = ("group", "name", "dice", "text", "replaces", "outcomes")
    editable = ("group", "name", "dice", "text", "shown")
    veils = (*LibraryEntry.veils, "[[")

    dead_links: Sequence[str] = ()  # The names in its results that no table has, which `preload` finds for a GM.

    dice = line(_("dice"))
    text = text(_("text"))
    replaces = line(
        _("replaces"),
        validators=[validate_slug],
        help_text="The game's own table that it stands for.",
    )
    outcomes = models.TextField(
        _("outcomes"), max_length=MAX_TEXT, blank=True, editable=False, help_text="What each result of that one does."
    )

    class Meta(LibraryEntry.Meta):
        verbose_name = pgettext_lazy("to roll on", "table")

    @property
    def table(self) -> Table:
        return _read(asides.without_asides(self.text), "own" if self.replaces else self.dice)

    @property
    def gist(self) -> str:
        return Truncator(" · ".join(f"{line.numbers}: {line.text}" for line in self.table.lines[:30])).chars(GIST)

    def glimpse(self) -> Glimpse:
        glimpse = super().glimpse()
        glimpse.text = _without_names(glimpse.text)
        return glimpse

    def preload(self, seat: Any) -> None:
        if self.replaces and not self.outcomes:
            self.campaign.settings  # noqa: B018
        if seat and seat.is_gm and not self.replaces and "[[" in self.text:
            self.dead_links = self._dead_links()

    def _dead_links(self) -> list[str]:
        links = (link for each in self.table.lines for link in LINK.finditer(each.text))
        names = dict.fromkeys(link["name"].strip() for link in links if not inline.read(link[0].lstrip("!")[2:-2]))
        keys = {name: {name_key(name), name_key(name.partition("#")[0])} for name in names}
        tables = LibraryTable.objects.filter(self.named(set().union(*keys.values())), campaign=self.campaign_id)
        known = set(map(name_key, tables.values_list("name", flat=True)))
        return [name for name in names if known.isdisjoint(keys[name])][:MAX_PROBLEMS]

    def read_outcomes(self) -> list[Outcome]:
        """Give one for each line, and then any spare ones. An edition from before 0.3.0 has only its words."""
        lines = self.table.lines
        if self.outcomes:
            return stored.fitted(stored.read(self.outcomes), lines)
        return [Outcome.of(each, self.campaign.settings.outcome_in(each.text)) for each in lines]

    def knock_on(self, before: Self) -> list[tuple[Row, dict[str, Any]]]:
        """Note the lines as they now read, once the stored ones would no longer find their outcomes."""
        if not self.replaces or self.text == before.text:
            return []
        now = stored.fitted(before.read_outcomes(), self.table.lines)
        if self.outcomes and now == self.read_outcomes():
            return []
        # A copy, as this follows from the last edit, and is no counter to work out from an earlier one.
        return [(copy(self), {"outcomes": stored.write(now)})]

    @property
    def formula(self) -> str:
        with suppress(Refusal):
            return str(self.table.formula())
        return ""

    @property
    def problems(self) -> list[str]:
        return list(islice(self.table.problems(), MAX_PROBLEMS))

    @classmethod
    def taken_back(cls, rows: list[Self]) -> set[str]:
        """A hidden table's rolls are blind, so its earlier ones become so. Deleting one changes none."""
        hidden = [row for row in rows if not row.deleted]
        return withdraw(_rolls_on(Traces(hidden))) if hidden else set()

    @classmethod
    def shown_again(cls, rows: list[Self]) -> set[str]:
        """Give back its rolls, but not under a former name, nor while another of their tables is hidden."""
        names = set(cls.everything.filter(campaign=rows[0].campaign_id, shown=True).values_list("name", flat=True))
        return give_back(each for each in _rolls_on(Traces(rows)) if _tables_in(each) <= names)

    def topics(self, changed: Collection[str]) -> set[str]:
        """The odds on every sheet may follow one of the game's own."""
        return super().topics(changed) | ({"game-tables"} if self.replaces else set())
