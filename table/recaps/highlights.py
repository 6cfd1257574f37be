"""What a recap needs from a game system, and the lines that pass between them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from sheets.models import Change, Event
from table.entries import describe, in_log, labelled, load_namesakes
from table.models import Opponent
from table.models.opponents import stem
from table.recaps.evening import Evening

MAX_NAMES, MAX_OPPONENTS, MAX_LINE = 6, 30, 200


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


class Attempt(NamedTuple):
    """A character's roll that could succeed or fail."""

    character_id: int | None
    name: str
    succeeded: bool


class RareRoll(NamedTuple):
    rarity: int
    seq: int
    bullet: Bullet


class Met(NamedTuple):
    """An opponent, as the table last saw it."""

    name: str
    is_down: bool = False


def one_line(text: str) -> str:
    return " ".join(text.split())


def some_of(names: list[str], most: int = MAX_NAMES) -> str:
    return ", ".join(names[:most]) + (", …" if len(names) > most else "")


def roll_call(lead: str, met: Iterable[Met]) -> Bullet:
    """List opponents, with copies counted under one name."""
    alike = defaultdict(list)
    for each in met:
        alike[stem(each.name)].append(each)
    names = []
    for name, copies in alike.items():
        down = sum(each.is_down for each in copies)
        if len(copies) == 1:
            name, fate = copies[0].name, pgettext("at 0 hit points", "Down").lower()
        else:
            name, fate = f"{name} ×{len(copies)}", _("%(count)s down") % {"count": down}
        names.append(f"{name} ({fate})" if down else name)
    return Bullet(lead, one_line(some_of(names, MAX_OPPONENTS)))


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
        turns = [each for each in self.evening.events if any(map(self._falls_or_rises, each.data.get("moves", ())))]
        load_namesakes(turns, self.evening.party)
        yield from (self.retold(event) for event in self.evening.events if event.kind in self.story)
        yield from self._newcomers()
        for event in turns:
            for move in filter(self._falls_or_rises, labelled(event, self.evening.party).data["moves"]):
                if move["who"] in event.data.get("withheld", ()):
                    continue
                down, up = pgettext("in a recap", "Down"), pgettext("in a recap", "Back up")
                text, tone = (up, "success") if move["new"] else (down, "failure")
                yield Happening(event.seq, "down", Bullet.of(move["who"], text, tone=tone))

    def _falls_or_rises(self, move: dict[str, Any]) -> bool:
        return move["what"] in self.vitals and 0 in (move["old"], move["new"])

    def _newcomers(self) -> Iterator[Happening]:
        """Tell of each character that nobody played until it was taken, as of one that was made."""
        givings = {each.pk: each for each in self.evening.events if each.kind == "give"}
        changes = Change.objects.filter(event__in=givings, model="character", field__in=("seat_id", "companion"))
        before = {(each.event_id, each.field): each.old for each in changes}
        told = {each.character_id for each in self.evening.events if each.kind == "create"}
        for pk, event in givings.items():
            was_played = before.get((pk, "seat_id"), True) or before.get((pk, "companion"))
            if not was_played and event.character_id not in told:
                told.add(event.character_id)
                yield Happening(event.seq, "create", Bullet.of(event.subject, _("Enters the story")))

    def rarity(self, event: Event) -> int:
        """How much a roll deserves retelling. Most get 0."""
        return 2 if event.roll.bought else 0

    def rare_rolls(self) -> Iterator[RareRoll]:
        for event in self.evening.rolls:
            if rarity := self.rarity(event):
                yield RareRoll(rarity, event.seq, self.remembered(event))

    def remembered(self, event: Event) -> Bullet:
        entry = in_log(event, self.evening.party)
        bookkeeping = _("real dice"), _("damage applied"), _("waiting for saves")
        notes = [note for note in (entry.gist, *entry.notes) if note not in bookkeeping]
        return Bullet.of(entry.who, entry.title, entry.verdict, *notes, entry.quote, tone=entry.tone)

    def is_attempt(self, event: Event) -> bool:
        return event.roll.outcome in ("success", "failure")

    def attempts(self) -> Iterator[Attempt]:
        for event in self.evening.rolls:
            if event.subject and self.is_attempt(event):
                yield Attempt(event.character_id, event.subject, event.roll.succeeded)

    def mentions(self) -> Iterator[Mention]:
        yield from ()

    def retold(self, event: Event, *details: str) -> Happening:
        entry = describe(event, self.words)
        who = entry.who if event.kind in self.personal else ""
        return Happening(event.seq, event.kind, Bullet.of(who, entry.title, *details, entry.quote))

    def on_the_field(self, model: type[Opponent]) -> Iterator[tuple[Any, Any]]:
        """Give each opponent that was on show: as the evening began, and as last seen."""
        return self.evening.on_display(model, "revealed")

    def opponents(self, model: type[Opponent], *, allies: bool = False) -> dict[int, Met]:
        """The revealed ones by id, less any that lay beaten from an earlier evening."""
        return {
            seen.pk: Met(seen.name, seen.is_down)
            for began, seen in self.on_the_field(model)
            if seen.is_ally == allies and not seen.saved and not (began.revealed and began.is_down and seen.is_down)
        }
