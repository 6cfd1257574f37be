"""Where faces come from: the operating system, or real dice that a player reads out."""

import re
import secrets
from collections.abc import Sequence
from itertools import groupby

from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from sheets.inputs import Refusal


def fair(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class Dice:
    """The dice of one roll. With typed faces it hands those out in order, and checks each."""

    def __init__(self, typed: str = "") -> None:
        self.typed = bool(typed.strip())
        self._faces = [word for word in re.split(r"[\s,;+]+", typed) if word]
        self._used: list[int] = []  # The sides of the typed dice so far.

    def expect(self, sides: Sequence[int]) -> None:
        """Refuse too few typed faces for these next dice, and say how many the roll needs."""
        if self.typed and len(self._faces) < len(sides):
            every, letter = [*self._used, *sides], _("d%(sides)s") % {"sides": ""}
            dice = " + ".join(f"{len(list(alike))}{letter}{each}" for each, alike in groupby(every))
            counts = {"needed": len(every), "dice": dice, "typed": len(self._used) + len(self._faces)}
            raise Refusal(_("Faces needed: %(needed)s (%(dice)s). Typed: %(typed)s. Put spaces between them.") % counts)

    def __call__(self, sides: int) -> int:
        if not self.typed:
            return int(import_string(settings.GLOAMING_DICE)(sides))
        self.expect([sides])
        self._used.append(sides)
        word = self._faces.pop(0)
        if not re.fullmatch(r"[0-9]{1,4}", word) or not 1 <= int(word) <= sides:
            raise Refusal(_("A d%(sides)s has no face “%(face)s”.") % {"sides": sides, "face": word[:20]})
        return int(word)

    @property
    def exhausted(self) -> bool:
        return self.typed and not self._faces

    def finish(self) -> None:
        if self._faces:
            raise Refusal(_("More faces were typed than this roll has dice."))


def kind_of_damage(kinds: str) -> str:
    """Put "physical", which the rules know in either language, into the reader's. The rest is as its writer had it."""
    own = _("physical")
    others = {"physical", "физический"} - {own}
    return ", ".join(own if kind.lower() in others else kind for kind in kinds.split(", "))
