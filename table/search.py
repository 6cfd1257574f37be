"""Finds entries of the log by what their reader sees.

An entry matches when `describe` shows this reader every word of the query. The database only narrows the candidates:
a word that is not part of the log's own wording can only have come from the event's stored text.
`sheets/records/log_index.py` says which stretches of the log hold such a word.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import BigIntegerField, Exists, JSONField, OuterRef, Q
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Cast

from sheets.library.shelves import kinds_of
from sheets.matching import LETTER, RUN, Query, folded, key
from sheets.models import Campaign, Event
from sheets.records import log_index
from sheets.records.viewer import Viewer
from table import entries, log
from table.entries.titles import BACKED, LOG_WORDS, TITLES
from table.models.effects import SPANS
from table.play import play_of

BATCHES = (100, 400, 1500)  # The candidates that one request reads, until it has a page.

_DIE_LETTER = re.compile(rf"[кдk](?<!{LETTER}.)(?=\d)")


@dataclass(frozen=True)
class Unfinished(log.Page):
    """A page that is short because its request has read enough. The screen asks for the rest by itself."""

    unfinished: bool = True


def _said(campaign: Campaign) -> list[Any]:
    """List what entries say in the active language, apart from their stored text and the campaign's terms."""
    play, shelves = play_of(campaign.system), (model.shelf_title for model in kinds_of(campaign.system).values())
    titles = (title for each in (TITLES, BACKED, SPANS, play.titles) for title in each.values())
    return [LOG_WORDS, play.log_words, *titles, *shelves]


def _named(campaign: Campaign, words: dict[str, Any]) -> list[Any]:
    """List every form of the campaign's terms."""
    forms = (form for term in campaign.terms.values() for form in (term.english, *(term.forms or {}).values()))
    return [*words.values(), *forms]


def _keyed(texts: list[Any]) -> str:
    return key(" ".join(map(str, texts)))


def _plain(text: str) -> str:
    return _DIE_LETTER.sub("d", folded(text))


def _patterns(query: Query, said: str) -> list[re.Pattern[str]]:
    """Give one for each word. A number belongs to a word of the log's that is shown with one, as in "natural 20"."""
    patterns = [word.at_start for word in query.words]
    for word, after in zip(query.words, query.words[1:], strict=False):
        if after.typed.isdigit() and word.typed.isalpha() and re.search(rf"{word.at_start}(?!\w)", said):
            patterns.append(rf"{word.at_start}(?::? {after.at_start}|(?!{LETTER}*:? \d))")
    return [re.compile(pattern) for pattern in patterns]


def _holding(letters: str) -> Q:
    """Pick the events with these letters. An undo or a reveal tells of another entry, so it has that one's too."""
    of = Cast(KeyTextTransform("of", Cast(OuterRef("data"), JSONField())), BigIntegerField())
    other = Event.objects.filter(campaign=OuterRef("campaign"), seq=of, search__contains=letters)
    return Q(search__contains=letters) | Q(Q(kind__in=log_index.RETELLING), Exists(other))


class Search:
    """One text, looked for in one viewer's log."""

    def __init__(self, viewer: Viewer, text: str, words: dict[str, Any]) -> None:
        self._viewer, self._words = viewer, words
        query, said = Query(_plain(text)), _keyed(_said(viewer.campaign))
        wording = f"{said} {_keyed(_named(viewer.campaign, words))}"
        self._patterns = _patterns(query, said)
        self._runs = {run for word in query.words for run in re.findall(RUN, word.stem)}
        long = (run for run in self._runs if len(run) > 1 and not run.isdigit())
        self._stored = {run for run in long if not re.search(f"(?<!{LETTER}){run}", wording)}

    def _matches(self, event: Event) -> bool:
        """A roll also matches by what was typed for it."""
        entry = entries.describe(event, self._words, gm=self._viewer.is_gm)
        shown = key(_plain(f"{entry.who} {entry.text} {entry.by} {entry.secrecy} {event.data.get('written', '')}"))
        return all(pattern.search(shown) for pattern in self._patterns)

    def _read(self, filters: Sequence[Q], size: int, batches: Sequence[int]) -> log.Page:
        found, older = list[Event](), Q()
        for candidates in batches:
            batch = log.page(self._viewer, *filters, older, size=candidates)
            for event in filter(self._matches, batch.events):
                if len(found) == size:
                    return log.Page(found, event.seq + 1)
                found.append(event)
            if batch.before is None:
                return log.Page(found, None)
            older = Q(seq__lt=batch.before)
        return Unfinished(found, batch.before)

    def page(self, *filters: Q, size: int, brief: bool = False) -> log.Page:
        """Find a page of the entries that show every word. A `brief` look reads only the latest."""
        narrowing = [log_index.may_hold(self._viewer.campaign, self._stored), *map(_holding, self._stored)]
        return self._read([*filters, *narrowing], size, BATCHES[:1] if brief else BATCHES)

    def written(self, before: int, size: int) -> list[Event]:
        """Find older entries whose stored text has every word, where the log's own wording has some of them too.

        Any entry might show such words, so `page` may have to read thousands before it comes to these.
        """
        runs = {run for run in self._runs if run != "d"}  # A die's letter may have been typed in Russian.
        if runs <= self._stored:
            return []
        holding = (Q(search__contains=run) for run in runs)
        filters = [log_index.may_hold(self._viewer.campaign, runs), Q(*holding, seq__lt=before)]
        return self._read(filters, size, BATCHES).events


def page(viewer: Viewer, text: str, words: dict[str, Any], *filters: Q) -> log.Page:
    """Find a page of the entries that show every word of the text, or with no text a page of all."""
    if not Query(text).words:
        return log.page(viewer, *filters)
    return Search(viewer, text, words).page(*filters, size=log.PAGE_SIZE)
