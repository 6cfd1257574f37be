"""Tells namesakes apart inside an entry.

An entry stores only names, so whose they are is read from what it changed or was aimed at. A name in doubt stays bare.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from copy import copy
from typing import Any

from django.db.models import Prefetch, prefetch_related_objects
from django.utils.functional import cached_property

from sheets.characters.party import Party
from sheets.models import Change, Character, Event
from table.entries.rolls import roll_of
from table.models import Ask, Roll

_LOADED = "namesakes_changes"


def _paired(mentions: Sequence[Hashable], found: Iterable[tuple[Hashable, str]]) -> list[str]:
    """Give each mention its label, in order, if just as many were found with its key. Otherwise it gets none."""
    labels, counts = defaultdict(list), Counter(mentions)
    for key, label in found:
        labels[key].append(label)
    sure = {key: iter(each) for key, each in labels.items() if len(each) == counts[key]}
    return [next(sure[key]) if key in sure else "" for key in mentions]


def _dealt(reckoning: dict[str, Any]) -> int:
    whole = reckoning.get("waived") or not reckoning["steps"]
    return int(sum(reckoning["parts"]) if whole else reckoning["steps"][-1]["total"])


class _Labeller:
    def __init__(self, event: Event, party: Party) -> None:
        self.event, self.party = event, party

    @cached_property
    def namesakes(self) -> dict[int | None, Character]:
        """Leave out hidden characters, and names that are withheld: a label would tell of them."""
        known = (each for each in self.party.characters if each.name not in self.event.data.get("withheld", ()))
        return {each.pk: each for each in known if self.party.label(each) != each.name}

    @cached_property
    def changes(self) -> list[tuple[Change, str, str]]:
        """Those of namesakes, each with its character's name and label."""
        load_namesakes([self.event], self.party)
        made = getattr(self.event, _LOADED)
        return [(each, *self._called(each.character_id)) for each in made if each.character_id in self.namesakes]

    def _called(self, pk: int | None) -> tuple[str, str]:
        return self.namesakes[pk].name, self.party.label(self.namesakes[pk])

    def moves(self, moves: list[dict[str, Any]]) -> list[dict[str, Any]]:
        numbers = (((name, c.old, c.new), label) for c, name, label in self.changes if type(c.new) is int)
        labels = _paired([(each["who"], each["old"], each["new"]) for each in moves], numbers)
        return [{**each, "who": label or each["who"]} for each, label in zip(moves, labels, strict=True)]

    def reckonings(self, dealt: list[dict[str, Any]]) -> list[dict[str, Any]]:
        steps = (((name, *(c.intent or ())), label) for c, name, label in self.changes)
        labels = _paired([(each["who"], "step", -_dealt(each)) for each in dealt], steps)
        return [{**each, "who": label or each["who"]} for each, label in zip(dealt, labels, strict=True)]

    def over(self, effects: list[str]) -> list[str]:
        ended = (each for each in self.changes if each[0].model == "charactereffect" and each[0].new is True)
        labels = _paired(effects, ((f"{c.label} ({name})", f"{c.label} ({label})") for c, name, label in ended))
        return [label or each for each, label in zip(effects, labels, strict=True)]

    def names(self, names: list[str]) -> list[str]:
        if self.event.kind == "request":
            pks = [pk for pk in self.namesakes if Ask.topic_of(pk) in self.event.topics]
        else:
            pks = [c.character_id for c, *_ in self.changes if not c.idle and c.character_id != self.event.character_id]
        labels = _paired(names, map(self._called, dict.fromkeys(pks)))
        return [label or each for each, label in zip(names, labels, strict=True)]

    def _lists(self, data: dict[str, Any]) -> dict[str, Any]:
        """Give the keys of the lists that name a namesake, each with what labels it."""
        lists: dict[str, Any] = {"moves": self.moves, "reckonings": self.reckonings, "over": self.over}
        if self.event.kind not in ("roll", "session_start"):  # Those name targets, and seats.
            lists["names"] = self.names
        return {key: label for key, label in lists.items() if data.get(key) and self._names_one(data[key])}

    @property
    def needs_changes(self) -> bool:
        keys = {*self._lists(self.event.data), *self._lists(self.event.data.get("gm", {}))}
        return bool(keys - {"names"} if self.event.kind == "request" else keys)

    def data(self, data: dict[str, Any]) -> dict[str, Any]:
        told = {key: label(data[key]) for key, label in self._lists(data).items()}
        return data | told | ({"gm": self.data(data["gm"])} if "gm" in data else {})

    def _names_one(self, mentions: list[Any]) -> bool:
        """Most entries do not, and cost no query."""
        said = [each if isinstance(each, str) else each["who"] for each in mentions]
        return any(each.name in text for text in said if text for each in self.namesakes.values())

    def _name(self, pk: int | None, stored: str) -> str:
        name, label = self._called(pk) if pk and pk in self.namesakes else ("", "")
        return label if name == stored else stored

    def roll(self, roll: Roll, told: Event) -> None:
        """A roll knows its targets."""
        told.roll = twin = copy(roll)
        twin.aimed_at = list(map(copy, roll.aimed_at))
        for target in twin.aimed_at:
            target.name = self._name(target.character_id, target.name)
        if len(twin.aimed_at) == len(told.data.get("names", ())) > 0:
            told.data["names"] = [target.name for target in twin.aimed_at]
        if told.data.get("against"):
            told.data["against"] = self._name(roll.victim_id, told.data["against"])


def load_namesakes(events: Iterable[Event], party: Party) -> None:
    """Read in one query what these entries need to tell namesakes apart. If they name none, it makes no query."""
    if naming := [event for event in events if _Labeller(event, party).needs_changes]:
        namesakes = [each.pk for each in party.characters if party.label(each) != each.name]
        made = Change.everything.filter(character__in=namesakes).order_by("id")
        prefetch_related_objects(naming, Prefetch("changes", made, to_attr=_LOADED))


def labelled(event: Event, party: Party) -> Event:
    """Give a copy of an event, only for reading, in which today's namesakes go by their labels."""
    labeller, told = _Labeller(event, party), copy(event)
    told.subject = party.subject(event)
    told.data = labeller.data(event.data)
    if roll := roll_of(event):
        labeller.roll(roll, told)
    return told
