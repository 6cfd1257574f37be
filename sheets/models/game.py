"""A game is data: its terms, the optional pieces that it plays with, and what it suggests for a new character."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.functional import lazy
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

NAMES = _("Ash; Briar; Corin; Dara; Esk; Fenn; Ilka; Jory; Kestrel; Lark; Maro; Nessa; Orrin; Rook; Sable; Wren")


def in_language(text: Any) -> str:
    """A game's text is one string, or one for each language. A missing language gets the English, or what there is."""
    if isinstance(text, dict):
        return str(text.get((get_language() or "en")[:2]) or text.get("en") or next(iter(text.values()), ""))
    return str(text)


_when_read = lazy(in_language, str)


def readable(text: Any) -> Any:
    """Follows the reader's language, as one reading of a campaign is drawn in several."""
    return _when_read(text) if isinstance(text, dict) else text


@dataclass(frozen=True)
class Term:
    name: Any
    about: Any = ""  # Its one-line explanation. A term with none has no place on screen for one.
    group: Any = ""  # Its heading on the game's page.
    piece: str = ""  # It is in use only while this is on.
    also: tuple[Any, ...] = ()  # Other words that stand for it in Gloaming's sentences.
    proper: bool = False  # In lower case it is an everyday word, not the term.


@dataclass(frozen=True)
class Piece:
    """An optional part of a system. While it is off it is on no screen, and its data is kept."""

    name: Any
    about: Any
    covers: str = ""  # What is refused while it is off: routes, kinds, `kind.field`, `roll:what` and `step:field`.
    switch: str = ""  # A field of the system's settings that also turns it off.


@dataclass(frozen=True)
class Game:
    name: Any
    terms: Mapping[str, Term]
    pieces: Mapping[str, Piece] = field(default_factory=dict)  # All that its system has.
    on: frozenset[str] = frozenset()
    suggestions: Mapping[str, Any] = field(default_factory=dict)  # Each a list of texts, or one split by semicolons.
    blurb: Any = ""

    def changed(self, changes: Mapping[str, Any]) -> "Game":
        """By a game in its plain form (docs/games.md). What this system does not have is passed over."""
        terms = dict(self.terms)
        for key in terms.keys() & changes.get("terms", {}).keys():
            terms[key] = replace(terms[key], **{part: readable(text) for part, text in changes["terms"][key].items()})
        return replace(
            self,
            name=readable(changes.get("name", self.name)),
            blurb=readable(changes.get("blurb", self.blurb)),
            terms=terms,
            on=frozenset(key for key in self.pieces if changes.get("pieces", {}).get(key, key in self.on)),
            suggestions={
                key: changes.get("suggestions", {}).get(key, usual) for key, usual in self.suggestions.items()
            },
        )

    @property
    def suggested(self) -> dict[str, list[str]]:
        return {key: _listed(choices) for key, choices in self.suggestions.items()}


def _listed(choices: Any) -> list[str]:
    return list(map(in_language, choices)) if isinstance(choices, list) else str(choices).split("; ")
