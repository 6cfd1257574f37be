"""Finding entries of the log by what their reader sees.

An entry matches when `describe` shows this reader every word of the query. The database only narrows the candidates:
letters that are in none of Gloaming's or the campaign's own words can only have come from the event's stored text.
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db.models import BigIntegerField, Exists, JSONField, OuterRef, Q
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Cast

from sheets.models import Event
from sheets.records.search import folded
from sheets.records.viewer import Viewer
from table import log
from table.entries import describe

BATCHES = (100, 400, 1500)  # The candidates that one request reads, until it has a page.

_LETTER = r"[^\W\d_]"
_DIE_LETTER = re.compile(rf"[кдk](?<!{_LETTER}.)(?=\d)")
_UNSPACED = "\u0e00"  # Scripts from Thai on may have no spaces between words.


@dataclass(frozen=True)
class Unfinished(log.Page):
    """A page that is short because its request has read enough. The screen asks for the rest by itself."""

    unfinished: bool = True


@cache
def _messages() -> frozenset[str]:
    """All that Gloaming can say. A compiled catalogue holds each message and its translations between nulls."""
    files = (file for folder in settings.LOCALE_PATHS for file in Path(folder).glob("*/LC_MESSAGES/django.mo"))
    return frozenset(folded(each) for file in files for each in file.read_bytes().decode(errors="replace").split("\0"))


@cache
def _wording() -> str:
    return " ".join({word for message in _messages() for word in re.findall(f"{_LETTER}+", message)})


@cache
def _numbered() -> frozenset[str]:
    """Words that own the number after them, such as "natural" and "round"."""
    found = (re.fullmatch(rf"(?:{_LETTER}+ )?({_LETTER}+):? %\((?:face|number|level)\)s", each) for each in _messages())
    return frozenset(each[1] for each in found if each)


def _plain(text: str) -> str:
    return _DIE_LETTER.sub("d", folded(text))


def _pattern(word: str) -> str:
    """Letters match the start of a word, and a number only the whole of one: 20 is not in 120, 200 or d20."""
    start = r"(?<!\w)" if word[0].isdigit() else f"(?<!{_LETTER})" if word[0].isalpha() and word[0] < _UNSPACED else ""
    return start + re.escape(word) + (r"(?!d?\d)" if word[-1].isdigit() else "")


def _patterns(wanted: list[str]) -> list[re.Pattern[str]]:
    patterns = [_pattern(word) for word in wanted]
    for place, word in enumerate(wanted[:-1]):
        if word in _numbered() and wanted[place + 1].isdigit():
            patterns[place] += rf"\W+{patterns[place + 1]}"
    return [re.compile(pattern) for pattern in patterns]


def _holding(letters: str) -> Q:
    """An undo tells of the entry that it undid, so it has that one's text too."""
    of = Cast(KeyTextTransform("of", Cast(OuterRef("data"), JSONField())), BigIntegerField())
    undone = Event.objects.filter(campaign=OuterRef("campaign"), seq=of, search__contains=letters)
    return Q(search__contains=letters) | Q(Q(kind="undo"), Exists(undone))


def _narrowing(wanted: list[str], words: dict[str, Any]) -> list[Q]:
    wording = f"{_wording()} {folded(' '.join(map(str, words.values())))}"
    runs = set(re.findall(f"{_LETTER}{{2,}}", " ".join(wanted)))
    return [_holding(run) for run in runs if not re.search(_pattern(run), wording)]


def _shown(viewer: Viewer, event: Event, words: dict[str, Any]) -> str:
    entry = describe(event, words, gm=viewer.is_gm)
    return _plain(f"{entry.who} {entry.text} {entry.by} {entry.secrecy}")


def page(viewer: Viewer, text: str, words: dict[str, Any], *filters: Q, brief: bool = False) -> log.Page:
    """A page of the entries that show every word of the text, in any order. A `brief` look reads only the latest."""
    wanted = [word.strip(".,;:!?\"'()[]") or word for word in _plain(text).split()]
    if not wanted:
        return log.page(viewer, *filters)
    patterns, narrowing, older = _patterns(wanted), _narrowing(wanted, words), Q()
    found: list[Event] = []
    for size in BATCHES[:1] if brief else BATCHES:
        batch = log.page(viewer, *filters, *narrowing, older, size=size)
        for event in batch.events:
            shown = _shown(viewer, event, words)
            if all(pattern.search(shown) for pattern in patterns):
                if len(found) == log.PAGE_SIZE:
                    return log.Page(found, event.seq + 1)
                found.append(event)
        if batch.before is None:
            return log.Page(found, None)
        older = Q(seq__lt=batch.before)
    return Unfinished(found, batch.before)
