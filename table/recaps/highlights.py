"""What a recap needs from a game system, and the lines that pass between them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.text import Truncator
from django.utils.translation import pgettext

from sheets.models import Event
from table.entries import describe, labelled
from table.models import Opponent
from table.recaps.evening import Evening

MAX_NAMES, MAX_LINE = 6, 200


@dataclass(frozen=True)
class Bullet:
    lead: str
    text: str
    tone: str = ""

    @classmethod
    def of(cls, lead: Any, *phrases: str, tone: str = "") -> "Bullet":
        text = " · ".join(Truncator(one_line(phrase)).chars(MAX_LINE) for phrase in phrases if phrase)
        return cls(one_line(str(lead)), text, tone)


class Happening(NamedTuple):
    seq: int
    kind: str
    bullet: Bullet


class Mention(NamedTuple):
    """A few words for one character's line."""

    character_id: int | None
    name: str
    text: str


def one_line(text: str) -> str:
    return " ".join(text.split())


def some_of(names: list[str]) -> str:
    return ", ".join(names[:MAX_NAMES]) + (", …" if len(names) > MAX_NAMES else "")


class Highlights:
    """What one system finds worth telling of an evening. Each overrides what it has."""

    story: tuple[str, ...] = ("create", "down", "handout")  # When there is too much to tell, later kinds give way.
    personal: tuple[str, ...] = ("create",)  # Those that are told under a character's name.
    vitals: tuple[str, ...] = ()  # A character is down when one of these reaches 0.
    bookkeeping: tuple[str, ...] = ()  # Fields of a sheet whose changes are no news to a GM.
    chart_template = ""

    def __init__(self, evening: Evening) -> None:
        self.evening, self.words = evening, evening.words

    def facts(self) -> list[Bullet]:
        return []

    def happenings(self) -> Iterator[Happening]:
        for event in self.evening.events:
            if event.kind in self.story:
                yield self.retold(event)
            withheld = event.data.get("withheld", ())
            fell = any(map(self._is_fall, event.data.get("moves", ())))
            for move in labelled(event, self.evening.party).data["moves"] if fell else ():
                if self._is_fall(move) and move["who"] not in withheld:
                    yield Happening(
                        event.seq, "down", Bullet.of(move["who"], pgettext("in a recap", "Down"), tone="failure")
                    )

    def _is_fall(self, move: dict[str, Any]) -> bool:
        return move["what"] in self.vitals and move["new"] == 0

    def rarity(self, event: Event) -> int:
        """How much a roll deserves retelling. Most get 0."""
        return 2 if event.roll.bought else 0

    def mentions(self) -> Iterator[Mention]:
        yield from ()

    def retold(self, event: Event, *details: str) -> Happening:
        entry = describe(event, self.words)
        who = entry.who if event.kind in self.personal else ""
        return Happening(event.seq, event.kind, Bullet.of(who, entry.title, *details, entry.quote))

    def on_the_field(self, model: type[Opponent]) -> Iterator[tuple[Any, Any]]:
        """Give each opponent that was on show: as the evening began, and as last seen."""
        return self.evening.on_display(model, "revealed")

    def opponents(self, model: type[Opponent], *, allies: bool = False) -> dict[int, str]:
        """The revealed ones by id, less any that lay beaten from an earlier evening."""
        return {
            seen.pk: f"{seen.name} ({_down().lower()})" if seen.is_down else seen.name
            for began, seen in self.on_the_field(model)
            if seen.is_ally == allies and not seen.saved and not (began.revealed and began.is_down and seen.is_down)
        }


def _down() -> str:
    return pgettext("at 0 hit points", "Down")
