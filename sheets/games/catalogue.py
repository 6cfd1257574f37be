"""The games that a campaign, or a sheet made alone, may start with."""

from dataclasses import dataclass
from typing import Any, Protocol

from sheets.games import serializing
from sheets.models.game import Game
from sheets.records.journal import Pen
from sheets.systems import SYSTEMS

ADVENTURE = 8  # Pages. Fewer are an opening scene.


class Furnish(Protocol):
    def __call__(self, pen: Pen, *, empty: bool = False) -> None:
        """Add what comes with a game: its trackers and conditions and, unless `empty`, its library and adventure."""


@dataclass(frozen=True)
class OfferedGame:
    plain: dict[str, Any]
    furnish: Furnish | None = None
    pages: int = 0  # That it brings.

    @property
    def has_adventure(self) -> bool:
        return self.pages >= ADVENTURE

    @property
    def system(self) -> str:
        return str(self.plain["system"])

    @property
    def is_default(self) -> bool:
        return self.plain == serializing.load({"system": self.system})

    @property
    def game(self) -> Game:
        return SYSTEMS[self.system].settings.games[self.plain["base"]].changed(self.plain)


_JOINED: dict[str, OfferedGame] = {}


def register(key: str, game: Any, furnish: Furnish | None = None, pages: int = 0) -> None:
    """Offers a game in its plain form. Call it after its system has registered."""
    _JOINED[key] = OfferedGame(serializing.load(game), furnish, pages)


def offers() -> dict[str, OfferedGame]:
    """Each system's own games, its default first, then those that have joined."""
    own = ((key, system.key) for system in SYSTEMS.values() for key in system.settings.games)
    return {**{key: OfferedGame(serializing.load({"system": system, "base": key})) for key, system in own}, **_JOINED}
