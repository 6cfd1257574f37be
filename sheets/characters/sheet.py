"""What each system's sheet works out from its rows, for templates and for rolls."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import Any
from zlib import crc32

from django.db.models import prefetch_related_objects

from sheets.games.pieces import switched_off
from sheets.matching import name_key
from sheets.models import Character, Item
from sheets.systems import SYSTEMS, vocabulary

SHORT_LIST = 12  # Lines. A longer list comes folded, and its groups are loaded as they are opened.


@dataclass(frozen=True)
class Odds:
    """A roll's chance under every choice of the options that bear on it, so that the page does no arithmetic."""

    options: Sequence[str]
    label: Callable[[frozenset[str]], str]
    preset: frozenset[str] = frozenset()

    @cached_property
    def now(self) -> str:
        return self.label(self.preset)

    def under(self, impose: Callable[[frozenset[str]], frozenset[str]]) -> "Odds":
        """The same roll, on the terms of the GM's request."""
        return Odds(self.options, lambda chosen: self.label(impose(chosen)), self.preset)

    @cached_property
    def table(self) -> str:
        choices = (chosen for size in range(len(self.options) + 1) for chosen in combinations(self.options, size))
        labels = {" ".join(chosen): self.label(frozenset(chosen)) for chosen in choices}
        return json.dumps({"options": self.options, "labels": labels}, separators=(",", ":"))


@dataclass
class Group:
    """Lines of one list that are shown, folded and put in order together."""

    source: str = ""  # What its lines have in common. With none, they are simply the list.
    name: str = ""
    caption: Any = ""
    head: Any = None  # The row that it is named after, if the sheet has one.
    rows: list[Any] = field(default_factory=list)
    tags: set[str] = field(default_factory=set)  # By which the list's filter finds its lines.

    @property
    def key(self) -> int:
        return crc32(f"{self.source}:{name_key(self.name)}".encode())

    @property
    def tag_list(self) -> str:
        """Sorted, as a set's order differs from one process to the next."""
        return " ".join(sorted(self.tags))

    @property
    def line_ids(self) -> str:
        return " ".join(f"{row.kind_name()}-{row.pk}" for row in self.rows)


def hindrance(roll: str) -> str:
    """The option that a condition ticks beforehand for this roll. The player may untick it."""
    return f"hindered-{roll}"


class Sheet:
    def __init__(self, character: Character, words: dict[str, Any] | None = None) -> None:
        self.character, self.words = character, words or vocabulary(character.campaign)
        self.stats = character.stats
        self.settings = character.campaign.settings
        self.pieces = character.campaign.pieces
        self._lists: dict[str, list[Any]] = {}

    def load(self, *names: str) -> None:
        """Read now what its numbers need, and these lists, so that a template makes no query."""
        load_sheets([self])
        for name in names:
            self.rows(name)

    def rows(self, name: str) -> list[Any]:
        if name not in self._lists:
            absent = self.character.pk is None or switched_off(self.character.campaign, name.removesuffix("s"))
            self._lists[name] = [] if absent else list(getattr(self.character, name).all())
        return self._lists[name]

    @property
    def kinds(self) -> list[str]:
        """Of the lists that their owner writes."""
        return [model.kind_name() for model in SYSTEMS[self.character.campaign.system].lists if model.editable]

    @property
    def lines(self) -> list[Any]:
        return [row for kind in self.kinds for row in self.rows(f"{kind}s")]

    @property
    def folded_parts(self) -> dict[str, str]:
        """The words by which Find opens a part that is no list, by its id on the page."""
        return {}

    def groups(self, kind: str) -> list[Group]:
        rows = self.rows(f"{kind}s")
        return [Group(rows=rows)] if rows else []

    @cached_property
    def items(self) -> list[Item]:
        return self.rows("items")

    @cached_property
    def hindered(self) -> dict[str, str]:
        """The rolls that the game's own conditions hinder, each with their names."""
        conditions = self.character.campaign.conditions_in_play if self.character.pk else []
        held = [each.name for each in self.rows("afflictions")] if conditions else []
        causes = defaultdict(list)
        for condition in conditions:
            for roll in condition.rolls if condition.name in held else ():
                causes[roll].append(condition.name)
        return {roll: ", ".join(names) for roll, names in causes.items()}

    @property
    def preset(self) -> frozenset[str]:
        return frozenset(map(hindrance, self.hindered))

    @property
    def is_seasoned(self) -> bool:
        """Whether its numbers show that it has been played, if only at another table."""
        return False

    @property
    def summary(self) -> str:
        """A few words that tell this character from the others."""
        raise NotImplementedError

    @property
    def is_down(self) -> bool:
        raise NotImplementedError


def load_sheets(sheets: list[Sheet]) -> list[Sheet]:
    """Read, for all of these at once, the rows and the settings that their numbers need."""
    if sheets:
        campaign = sheets[0].character.campaign
        names = [*SYSTEMS[campaign.system].party_lists, *["afflictions"] * bool(campaign.conditions_in_play)]
        prefetch_related_objects([each.character for each in sheets], *names)
        campaign.settings.load()
    return sheets
