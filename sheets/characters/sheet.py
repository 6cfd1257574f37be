"""What each system's sheet works out from its rows, for templates and for rolls."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

from sheets.models import Character, Item


@dataclass(frozen=True)
class Odds:
    """A roll's chance under every choice of the options that bear on it, so that the page does no arithmetic."""

    options: Sequence[str]
    label: Callable[[frozenset[str]], str]
    preset: frozenset[str] = frozenset()

    @property
    def now(self) -> str:
        return self.label(self.preset)

    def under(self, impose: Callable[[frozenset[str]], frozenset[str]]) -> "Odds":
        """The same roll, on the terms of the GM's request."""
        return Odds(self.options, lambda chosen: self.label(impose(chosen)), self.preset)

    @property
    def table(self) -> str:
        choices = (chosen for size in range(len(self.options) + 1) for chosen in combinations(self.options, size))
        labels = {" ".join(chosen): self.label(frozenset(chosen)) for chosen in choices}
        return json.dumps({"options": self.options, "labels": labels}, separators=(",", ":"))


class Sheet:
    def __init__(self, character: Character, words: dict[str, Any]) -> None:
        self.character, self.words = character, words
        self.stats = character.stats
        self.settings = character.campaign.settings

    def _rows(self, name: str) -> list[Any]:
        return list(getattr(self.character, name).all())

    @cached_property
    def items(self) -> list[Item]:
        return self._rows("items")

    @property
    def summary(self) -> str:
        """A few words that tell this character from the others."""
        raise NotImplementedError

    @property
    def is_down(self) -> bool:
        raise NotImplementedError
