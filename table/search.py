"""Finding entries of the log by what their reader sees."""

import re
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from sheets.search import folded
from table.entries import TITLES


def matching(text: str, words: dict[str, Any]) -> Q:
    """Events keep keys, not the words on the screen, so those words are looked up first."""
    wanted = folded(text.replace("\0", "").strip())
    keys = [key for key, word in words.items() if wanted in folded(str(word))]
    found = [Q(search__contains=wanted), *(Q(search__contains=f"\n{key}") & ~Q(kind="say") for key in keys)]
    titled = [kind for kind, title in TITLES.items() if wanted in folded(re.sub(r"%\(\w+\)s", "", str(title)))]
    found.append(Q(kind__in=titled))
    if wanted in folded(_("Success")):
        found.append(Q(roll__outcome="success") | Q(roll__bought=True))
    if wanted in folded(_("Failure")):
        found.append(Q(roll__outcome="failure", roll__bought=False))
    return reduce(or_, found)
