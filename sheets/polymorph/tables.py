"""The tables of Mazes, Death's Door and Healing: the game's own, or the GM's edition of them in the library."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from rules import polymorph
from sheets.models import LibraryTable
from sheets.polymorph.game import TERMS
from sheets.records.search import folded
from sheets.tables import OPEN, Line, Table

BROUGHT = {
    "door": [(1, 1, ["dead"]), (2, 3, ["marked", "healing"]), (4, OPEN, ["marked", "full"])],
    "healing": [(1, 1, ["door"]), (2, 3, ["full", "wounded"]), (4, OPEN, ["full"])],
}
CONDITIONS = ("marked", "wounded")
NEXT_ROLLS = ("door", "healing")
EFFECTS = ("dead", "full", *CONDITIONS, *NEXT_ROLLS)

# What the GM's own words are read for. Death must be all that a clause says: "you cheat death" is not it.
_DEAD = re.compile(
    r"(you are |you're |you |the character (is )?|ты |вы |персонаж )?"
    r"(dead|death|dies?|killed|смерть|гибель|мертв[аы]?|погиб\w*|умира\w+|умер\w*)"
)
_OF_DEATH = re.compile(r"\b(dead|death|dies?|dying|killed|смерт|гибел|мертв|погиб|умира|умер)")
_FULL = re.compile(r"\b(full|полн)")
_HEDGED = re.compile(r"\b(not?|never|without|unless|if|or|lose|clear|remove|не|нет|без|если|или|сним\w+)\b|n't")

_survival = cache(polymorph.survival_chance)


def in_words(effects: list[str], words: Mapping[str, Any]) -> str:
    said = {key: _("roll next: %(what)s") % {"what": words[key]} for key in NEXT_ROLLS}
    said |= {"dead": _("Death"), "full": _("back up, %(hearts)s and %(stars)s full") % words}
    return str(capfirst("; ".join(str(said.get(key) or words[key]) for key in effects)))


@cache
def _names(key: str) -> set[str]:
    """In every language, as the GM may not write in that of the roller."""
    names = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            names.add(folded(str(TERMS[key].name)))
    return names


def _effects_in(text: str, words: Mapping[str, Any]) -> tuple[list[str], bool]:
    """What a line plainly says, and whether it leaves no doubt about death."""
    effects, sure = [], True
    for clause in re.split(r"[.,;:!()\n]| - ", folded(text)):
        found = []
        for key in (*CONDITIONS, *NEXT_ROLLS):
            names = "|".join(map(re.escape, {*_names(key), folded(str(words[key]))}))
            clause, count = re.subn(rf"\b(?:{names})", "", clause)
            found += [key] if count else []
        found += ["full"] if _FULL.search(clause) else []
        if _DEAD.fullmatch(clause.strip()):
            found.append("dead")
        elif _OF_DEATH.search(clause):
            sure = False
        effects += [] if _HEDGED.search(clause) else found
    if "dead" in effects and _HEDGED.search(folded(text)):
        return [key for key in effects if key != "dead"], False
    return list(dict.fromkeys(effects)), sure


@dataclass
class GameTable:
    key: str
    words: Mapping[str, Any]
    edition: LibraryTable | None

    @property
    def is_hidden(self) -> bool:
        return bool(self.edition and not self.edition.shown)

    @cached_property
    def _edited(self) -> Table | None:
        return self.edition.table if self.edition else None

    @property
    def lines(self) -> list[Line]:
        if self._edited:
            return self._edited.lines
        return [Line(0, low, high, in_words(effects, self.words)) for low, high, effects in BROUGHT[self.key]]

    def result(self, face: int) -> dict[str, Any]:
        """For a roll's event. The game's own result has no text, so that each reads it in their language."""
        if self._edited:
            text = self._edited.result(face)
            return {"text": text, "effects": _effects_in(text, self.words)[0]}
        return {"effects": next(effects for low, high, effects in BROUGHT[self.key] if low <= face <= high)}

    @cached_property
    def _deadly(self) -> dict[int, bool | None]:
        """Whether each face kills. None where the table does not say."""
        faces = range(1, max(polymorph.DICE) + 1)
        if not self._edited:
            return {face: "dead" in self.result(face)["effects"] for face in faces}
        texts = {face: self._edited.result(face) for face in faces}
        read = {text: _effects_in(text, self.words) for text in set(texts.values())}
        return {face: "dead" in read[text][0] if text and read[text][1] else None for face, text in texts.items()}

    def survival_chance(self, die: int, vantage: str) -> Fraction | None:
        """None where it cannot be known: the table is hidden, has gaps, or words death in a way of its own."""
        deadly = {face: self._deadly[face] for face in range(1, die + 1)}
        if self.is_hidden or None in deadly.values() or not any(self._deadly.values()):
            return None
        return _survival(die, vantage, deadly=tuple(face for face, kills in deadly.items() if kills))


def game_table(own: Any, key: str, words: Mapping[str, Any]) -> GameTable:
    """`own` is the campaign's settings."""
    return GameTable(key, words, own.table_editions.get(key))
