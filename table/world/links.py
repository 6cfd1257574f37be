"""`[[Name]]` and `[[Name|other words]]`, as one viewer may follow them.

A rename rewrites no text, which may be someone else's or half typed. The journal knows every former name instead.
"""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.db.models import QuerySet
from django.db.models.functions import Least, Length
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString, mark_safe

from sheets import markdown, veils
from sheets.models import Change, Character, Record
from sheets.models.record import in_any_case
from sheets.records.search import folded
from sheets.records.viewer import Viewer
from table.models import Note, Opponent
from table.play import play_of

MAX_NAMES = 300  # In one text. Any more stay plain.

_OPENS, _CLOSES = "\ufdd1\ufdd2"  # They stand around an aside while it is drawn. No text has a use for them.
_PIECES = re.compile(f"(<[^>]*>|{_OPENS}|{_CLOSES})")


@dataclass(frozen=True)
class _Bearer:
    row: Any
    until: int | None = None  # The change that gave it another name.


def render(text: str, viewer: Viewer, page: Note | None = None) -> SafeString:
    """Markdown, with a link for each name that this viewer may see. `page` is the one that the text is from."""
    drawn = markdown.render(text)
    typed = list(dict.fromkeys(_parts(found)[0] for found in markdown.NAMED.finditer(drawn)))[:MAX_NAMES]
    targets = _targets(typed, viewer, page) if typed else {}

    def link(found: re.Match[str]) -> str:
        name, words = _parts(found)
        if (row := targets.get(name)) is None:
            return escape(words or name)
        words = words or (name if _key(name) == _key(row.name) else row.name)
        return format_html('<a href="{}">{}</a>', _address(row, viewer), words) if viewer.seat else escape(words)

    return mark_safe(markdown.NAMED.sub(link, drawn))


def render_with_asides(text: str, viewer: Viewer, page: Note) -> SafeString:
    """Draw a page's text for someone who edits it, and mark what its readers do not get."""
    drawn = render(veils.replace_asides(text, lambda aside: f"{_OPENS}{aside}{_CLOSES}"), viewer, page)
    pieces, inside = [], False
    for piece in _PIECES.split(drawn):
        if piece in (_OPENS, _CLOSES):
            inside = piece == _OPENS
        elif inside and piece.strip() and not piece.startswith("<"):  # Piece by piece, as one may span paragraphs.
            pieces.append(f'<span class="aside">{piece}</span>')
        else:
            pieces.append(piece)
    return mark_safe("".join(pieces))


def named_in(text: str) -> list[tuple[str, str]]:
    """Each name in a text that is not drawn as Markdown, with the words for it."""
    found = markdown.NAMED.finditer(markdown.render(text)) if "[[" in text else ()
    return list({name: words or name for name, words in islice(map(_parts, found), MAX_NAMES)}.items())


def follow(name: str, viewer: Viewer) -> str | None:
    """The address of what bears this name, if the viewer may see it."""
    row = _targets([name], viewer, None).get(name)
    return _address(row, viewer) if row else None


def _parts(found: re.Match[str]) -> tuple[str, str]:
    name, _bar, words = html.unescape(found[1]).partition("|")
    return " ".join(name.split()), words.strip()


def _key(name: object) -> str:
    return " ".join(folded(str(name)).split())


def _address(row: Any, viewer: Viewer) -> str:
    if not isinstance(row, Opponent):
        return str(row.get_absolute_url())
    if row.saved:
        return f"{reverse('library', args=[viewer.campaign.pk])}?{urlencode({'q': row.name})}"
    return reverse("dashboard" if viewer.is_gm else "table", args=[viewer.campaign.pk])


def _known(viewer: Viewer) -> Iterator[QuerySet[Any]]:
    """Of namesakes, the one that comes first here is meant."""
    campaign = viewer.campaign
    yield Note.seen_from(campaign, viewer.seat).only("name", "campaign", "shared")
    yield Character.seen_from(campaign, viewer.seat).only("name", "campaign")
    yield play_of(campaign.system).opponent.seen_from(campaign, viewer.seat)


def _targets(names: list[str], viewer: Viewer, page: Note | None) -> dict[str, Any]:
    keys, bearers = set(map(_key, names)), defaultdict(list)
    sizes = {min(len(name), 101) for name in names}  # SQLite calls Python for each name that it tries the pattern on.
    whole = (in_any_case(name) + "$" * (len(name) <= 100) for name in names)  # It spells out only so many letters.
    pattern = f"^({'|'.join(whole)})"
    by_gm = not page.author_id if page else viewer.role != "player"
    for rows in _known(viewer):
        renames = Change.objects.filter(model=rows.model.kind_name(), field="name", row__in=rows.values("pk"))
        former = [each for each in renames.values_list("pk", "row", "old") if _key(each[2]) in keys]
        for row in rows.alias(size=Least(Length("name"), 101)).filter(size__in=sizes).filter(name__regex=pattern):
            bearers[_key(row.name)].append(_Bearer(row))
        renamed = rows.in_bulk({pk for _change, pk, _old in former})
        for change, pk, old in former:
            if pk in renamed and (by_gm or _was_public(renamed[pk], change)):
                bearers[_key(old)].append(_Bearer(renamed[pk], change))
    return {name: _meant(name, found, page) for name in names if (found := bearers[_key(name)])}


def _was_public(row: Any, change: int) -> bool:
    """Or a player could try names out, to learn what a page was called while it was hidden."""
    if not isinstance(row, Record):
        return not row.changes.filter(field="hidden", pk__gt=change).exists()
    shown_since = Change.objects.filter(model=row.kind_name(), row=row.pk, field=row.shown_when, pk__gt=change)
    return row.is_shown and not shown_since.exists()


def _meant(name: str, bearers: list[_Bearer], page: Note | None) -> Any:
    """Where a name has passed from one to another, the one that bore it when the link was written."""
    former = sorted((each for each in bearers if each.until), key=lambda each: each.until or 0)
    if not former or len(bearers) == 1:
        return bearers[0].row
    written = _written(name, page) if page else 0
    order = [*(each for each in former if (each.until or 0) > written), *(each for each in bearers if not each.until)]
    return (order[0] if order else former[-1]).row


def _written(name: str, page: Note) -> int:
    """The change that first put this link on the page, or 0 if the page came with it."""
    changes = Change.objects.filter(model=page.kind_name(), row=page.pk, field__in=page.sent_alone)
    link = f"[[{_key(name)}"
    edits = changes.values_list("pk", "old", "new").iterator()
    return next((pk for pk, old, new in edits if link in _key(new) and link not in _key(old)), 0)
