"""One search: characters, sheets, pages, the library, other records and the log, as the viewer may read them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from urllib.parse import quote

from django.db.models import Q
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from sheets.characters import searching
from sheets.characters.labels import told_apart
from sheets.characters.party import Party
from sheets.games.pieces import switched_off
from sheets.library.shelves import shelves
from sheets.matching import Query
from sheets.models import Character, Shelved
from sheets.records.glance import best, statements
from sheets.records.rows import kinds, records
from sheets.records.viewer import Viewer
from sheets.terms import phrase
from table import log
from table import search as log_search
from table.entries import in_log, load_namesakes
from table.models import Note

GLANCE = 5
MOST = 200  # In a section that is listed alone.


@dataclass(frozen=True)
class Hit:
    name: str
    address: str
    detail: Any = ""
    colour: int = 0


@dataclass(frozen=True)
class Hits:
    title: Any
    icon: str
    hits: list[Hit]
    more: bool
    address: str  # Where more of them are listed.


class Search:
    """What one text finds for one viewer. With `only`, it gives more of one section, and no others."""

    def __init__(self, viewer: Viewer, text: str, only: str = "") -> None:
        self.viewer, self.campaign, self.party = viewer, viewer.campaign, Party(viewer.campaign)
        self.text, self.query = text, Query(text)
        self._alone = {"characters": self._characters, "sheets": self._lines, "table": self._other_records}.get(only)
        self._most = MOST if self._alone else GLANCE

    def _address(self, route: str, *args: int) -> str:
        return reverse(route, args=[self.campaign.pk, *args])

    @cached_property
    def _own_address(self) -> str:
        return f"{self._address('search')}?q={quote(self.text)}{'&screen=table' * bool(self.viewer.run_by)}"

    def _more_of(self, section: str) -> str:
        return "" if self._alone else f"{self._own_address}&only={section}"

    @cached_property
    def _screen(self) -> str:
        """The page that has this viewer's log and panels."""
        return self._address("dashboard" if self.viewer.is_gm and not self.campaign.solo else "table")

    def _characters(self) -> Hits:
        """Namesakes are told apart by their players."""
        matches = statements(searching.characters(self.viewer, self.query), "retired", "seat__name")
        found, more = best(self.query, self._most, matches)
        found.sort(key=lambda each: (not self.query.matches(each.name), each.retired))
        rows = {Character(pk=each.pk, name=each.name): each for each in found}
        labels = told_apart(rows, lambda each: rows[each].seat__name or "")
        hits = [
            Hit(
                labels[each],
                self._address("sheet", each.pk),
                _("retired") if row.retired else "",
                self.party.colour(each),
            )
            for each, row in rows.items()
        ]
        return Hits(phrase("[Characters]"), "user-round", hits, more, self._more_of("characters"))

    def _lines(self) -> Hits:
        """A hit opens its sheet at Find."""
        found, more = best(self.query, self._most, searching.lines(self.viewer, self.query), "sheet")
        veiled = searching.lines_with_asides(self.viewer, self.query)
        hits = [
            Hit(
                each.name,
                f"{self._address('sheet', each.sheet)}?find={quote(each.name)}",
                f"{each.holder} · {capfirst(kinds()[each.list]._meta.verbose_name)}",
            )
            for each in (*found, *veiled)
        ]
        hits = self.query.ranked([*stash, *hits]) if (stash := self._stash()) or veiled else hits
        more |= len(hits) > self._most
        return Hits(_("On the sheets"), "text-search", hits[: self._most], more, self._more_of("sheets"))

    def _stash(self) -> list[Hit]:
        """Every sheet shows it, so a hit opens the viewer's own, or else any."""
        if not (things := searching.stashed(self.campaign, self.query)):
            return []
        sheet = Character.own(self.viewer.seat) or next(iter(self.party.members or self.party.characters), None)
        if not sheet:
            return []
        address = self._address("sheet", sheet.pk)
        return [Hit(each.name, f"{address}?find={quote(each.name)}", _("The party's stash")) for each in things]

    def _pages(self) -> Hits:
        matches = statements(Note.matching(self.campaign, self.viewer.seat, self.text), "group", "kind")
        found, more = best(self.query, GLANCE, matches)
        hits = [Hit(each.name, self._address("page", each.pk), each.group or Note.KINDS[each.kind]) for each in found]
        return Hits(_("World"), "scroll-text", hits, more, f"{self._address('world')}?q={quote(self.text)}")

    def _library(self) -> Iterator[Hits]:
        library = self._address("library")
        for shelf in shelves(self.viewer, self.text):
            found, more = best(self.query, GLANCE, statements(shelf.rows, "heading"))
            if found:
                address = f"{library}?kind={shelf.kind}&q="
                hits = [Hit(each.name, address + quote(each.name), each.heading) for each in found]
                yield Hits(shelf.title, "book-open", hits, more, address + quote(self.text))

    def _other_records(self) -> Hits:
        """Search every kind that has no list of its own."""
        campaign, hits, more = self.campaign, list[Hit](), False
        for model in records(campaign.system):
            kind = model.kind_name()
            if model.searched and not issubclass(model, Note | Shelved) and not switched_off(campaign, kind):
                matches = statements(model.matching(campaign, self.viewer.seat, self.text))
                found, has_more = best(self.query, self._most, matches)
                title = capfirst(self.party.words.get(model.named_by.get("", kind)) or model._meta.verbose_name)
                hits += [Hit(each.name, model.address(campaign, each.pk) or self._screen, title) for each in found]
                more |= has_more
        return Hits(_("At the table"), "dices", self.query.ranked(hits), more, self._more_of("table"))

    def _sections(self) -> list[Hits]:
        if self._alone:
            return [self._alone()]
        return [self._characters(), self._pages(), *self._library(), self._lines(), self._other_records()]

    def _names_first(self, sections: list[Hits]) -> list[Hits]:
        """Put what was found only by its text after every match in a name, under headings that say so."""
        named, others = [], []
        for section in sections:
            by_name = [hit for hit in section.hits if self.query.matches(hit.name)]
            by_text = [hit for hit in section.hits if hit not in by_name]
            title = _("%(section)s: in the text") % {"section": section.title}
            named.append(replace(section, hits=by_name, more=section.more and not by_text))
            others.append(replace(section, hits=by_text, title=title))
        return [each for each in (*named, *others) if each.hits]

    def _log(self, before: int | None, brief: bool) -> dict[str, Any]:
        """List the latest entries that match and, however old they are, the latest in which someone wrote the words."""
        viewer, party, most = self.viewer, self.party, GLANCE if brief else log.PAGE_SIZE
        search = log_search.Search(viewer, self.text, party.words)
        found = search.page(*([Q(seq__lt=before)] if before else []), size=most, brief=brief)
        written = search.written(found.before, most) if found.before and not before else []
        load_namesakes([*found.events, *written], party)
        return {
            "entries": [
                (each, in_log(each, party, gm=viewer.is_gm), each.character and party.colour(each.character))
                for each in (*found.events, *written)
            ],
            "log_address": (found.events or written) and self._screen,
            "older": found.before and f"{self._own_address}&before={found.before}",
        }

    def everywhere(self, before: int | None, *, brief: bool) -> dict[str, Any]:
        """With `before`, only the log, from that entry back."""
        if not self.query.words:
            return {}
        sections = [] if before else self._names_first(self._sections())
        return {"sections": sections, **({} if self._alone else self._log(before, brief))}
