"""Text as it is compared, and the stored text that narrows a search of the log."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from sheets.models import Event

# Accents and stress marks, then what has no shape: soft hyphens, joiners, direction marks, variation selectors.
_UNSEEN = re.compile("[\u0300-\u036f\0\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
_ALIKE = {"'": "‘’‚‛ʼʻ′`", '"': "“”„«»", "-": "‐‒–—―−", "o": "ø", "l": "ł", "d": "đ", "i": "ı"}
_PLAIN = {odd: plain for plain, odds in _ALIKE.items() for odd in odds}
_ODD = re.compile(f"[{''.join(_PLAIN)}]")


def folded(text: str) -> str:
    """Without case, accents or typography. Ё is е, but й is a letter of its own."""
    text = unicodedata.normalize("NFKD", text.replace("´", "'")).casefold().replace("и\u0306", "й")
    return _ODD.sub(lambda odd: _PLAIN[odd[0]], _UNSEEN.sub("", text))


def ranked(rows: QuerySet[Any], text: str) -> list[int]:
    """Their ids: first the names that begin with the text, then those that hold it."""
    text, names = text.casefold(), ((name.casefold(), pk) for name, pk in rows.values_list("name", "pk"))
    return [each[-1] for each in sorted((not name.startswith(text), text not in name, name, pk) for name, pk in names)]


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _strings(list(value.values()))
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item)


def search_text(event: Event) -> str:
    """Every string, the GM's too. It only picks candidates: a match is decided by what the reader is shown."""
    return folded("\n".join(_strings([event.author, event.subject, event.data])))
