"""Terms, the words that a game may rename, and the sentences that name them.

A sentence holds `[fact]` where a term goes, or `[Fact]` for a capital. Its Russian asks for a case, as in `[fact:gen]`,
and picks a word that agrees, by number or by gender and number: `[gm:видит|видят]`, `[fact:Новый|Новая|Новое|Новые]`.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.utils.functional import lazy
from django.utils.html import conditional_escape
from django.utils.safestring import SafeData, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

CASES = ("nom", "gen", "dat", "acc", "ins", "pre")
GENDERS = ("m", "f", "n", "pl")
# A value, whose sign Django doubles in a template's sentence, or a term with any English article before it.
SLOT = re.compile(r"%\((?P<value>\w+)\)s|(?:\b(?P<article>[Aa]n?|[Tt]he) )?\[(?P<key>\w+)(?::(?P<form>[^]]+))?]")
# A vowel's sound: "an oath", "an heir" and "an MC", but "a unit".
_TAKES_AN = re.compile(r"[AEFHILMNORSX][A-Z]{0,2}\b|(?i:(?!uni|u[rst][aeiu]|eu|one\b)[aeiou]|heir|hono|hour)")

Forms = Mapping[str, str]  # A Russian word in each of CASES, and its "gender".


def declined(gender: str, cases: str) -> Forms:
    return {"gender": gender, **dict(zip(CASES, cases.split(", "), strict=True))}


def undeclined(word: str, usual: Forms) -> Forms:
    """Give a word one form for every case, and the number of the usual word that it replaces."""
    return {"gender": "pl" if usual["gender"] == "pl" else "m", **dict.fromkeys(CASES, word)}


@dataclass(frozen=True)
class Term:
    name: Any
    about: Any = ""  # Its one-line explanation. A term with none has no place on screen for one.
    group: Any = ""  # Its heading on the game's page.
    piece: str = ""  # It is in use only while this is on.
    forms: Forms | None = None  # Only a term that has them may be named by a sentence.
    english: str = ""  # Its spelling inside an English sentence, where that is not its name.


# The terms outside any campaign. Each system adds its own when it registers.
USUAL = {
    "gm": Term(_("GM"), forms=declined("m", "ведущий, ведущего, ведущему, ведущего, ведущим, ведущем")),
    "character": Term(
        _("Character"),
        forms=declined("m", "персонаж, персонажа, персонажу, персонажа, персонажем, персонаже"),
        english="character",
    ),
    "characters": Term(
        _("Characters"),
        forms=declined("pl", "персонажи, персонажей, персонажам, персонажей, персонажами, персонажах"),
        english="characters",
    ),
    "faction": Term(
        _("Faction"), forms=declined("f", "фракция, фракции, фракции, фракцию, фракцией, фракции"), english="faction"
    ),
    "factions": Term(
        _("Factions"),
        forms=declined("pl", "фракции, фракций, фракциям, фракции, фракциями, фракциях"),
        english="factions",
    ),
}

_terms: ContextVar[Any] = ContextVar("terms", default=dict)


@contextmanager
def own_words(campaign: Any) -> Iterator[None]:
    """Have sentences name this campaign's terms, or with None the usual ones. They are read when first needed."""
    token = _terms.set(cache(lambda: campaign.terms) if campaign else dict)
    try:
        yield
    finally:
        _terms.reset(token)


def _in_english(term: Term, article: str | None) -> str:
    word = term.english or str(term.name)
    if not article:
        return word
    word = re.sub("^[Tt]he ", "", word)
    if article[0] in "Aa":
        article = article[0] + ("n" if _TAKES_AN.match(word) else "")
    return f"{article} {word}"


def _in_russian(forms: Forms, form: str) -> str:
    if "|" not in form:
        return forms[form]
    choices = form.split("|")
    return choices[GENDERS.index(forms["gender"]) if len(choices) == len(GENDERS) else forms["gender"] == "pl"]


def phrase(sentence: Any, /, **values: Any) -> str:
    """Put the campaign's terms and each `%(value)s` into a translated sentence, in one pass.

    A sentence from a template is HTML, so what goes into it is escaped.
    """
    sentence, terms, russian = str(sentence), _terms.get()(), get_language() == "ru"
    is_html = isinstance(sentence, SafeData)

    def fill(slot: re.Match[str]) -> str:
        value, article, key, form = slot.groups()
        if value:
            text = values[value]
        else:
            term = terms.get(key.lower()) or USUAL[key.lower()]
            text = _in_russian(term.forms, form or "nom") if russian and term.forms else _in_english(term, article)
            text = text[:1].upper() + text[1:] if key[0].isupper() else text
        return conditional_escape(text) if is_html else str(text)

    filled = SLOT.sub(fill, sentence)
    return mark_safe(filled) if is_html else filled


phrase_lazy = lazy(phrase, str)
