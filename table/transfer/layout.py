"""Where each kind of row stands in a campaign's file. The fields come from the models, so none is forgotten."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sheets.models import Campaign, Character, Event, Portrait, Seat
from sheets.rows import kinds
from sheets.systems import SYSTEMS
from sheets.transfer import values
from sheets.transfer.characters import list_key, stats_model
from table.models import Clock, GameSession, Note, Opponent, Request, Roll

# Worked out again from the log and from the top of the file.
DERIVED = {"system", "undoable"}


@dataclass(frozen=True)
class Part:
    key: str
    model: Any
    parent: str = "campaign"  # The field that points at the row in which this one stands.
    parts: tuple["Part", ...] = ()
    single: bool = False  # One row for each parent, which has the parent's id.

    @cached_property
    def fields(self) -> dict[str, Any]:
        left_out = {"campaign", self.parent, *DERIVED, *(["seq"] if self.model is Campaign else [])}
        return {name: field for name, field in values.fields(self.model).items() if name not in left_out}

    def walk(self) -> list["Part"]:
        return [self, *(each for part in self.parts for each in part.walk())]


EVENT = Part("log", Event)
ROLL = Part("roll", Roll, "event")


# A file keeps the first release's keys in their order. Later kinds follow them.
_FIRST = (Seat, Portrait, Character, GameSession, Clock, Note, Opponent, Request)


def _inside(parent: Any, system: str) -> Iterator[Part]:
    """The kinds with a `file_key` whose rows belong to those of this model."""
    for model in kinds().values():
        link = model.campaign_path.split("__")[0]
        if model.file_key and model.only_in in ("", system) and model._meta.get_field(link).related_model is parent:
            yield Part(model.file_key, model, link, tuple(_inside(model, system)))


def _place(part: Part) -> int:
    return next((place for place, model in enumerate(_FIRST) if issubclass(part.model, model)), len(_FIRST))


def layout(system: str) -> list[Part]:
    """Everything but the log. A row comes after those that it points at."""
    sheet = (
        Part("stats", stats_model(system), "character", single=True),
        *(Part(list_key(model), model, "character") for model in SYSTEMS[system].lists),
    )
    lists = [Part("portraits", Portrait), Part("characters", Character, parts=sheet), *_inside(Campaign, system)]
    return [
        Part("campaign", Campaign, single=True),
        Part("settings", SYSTEMS[system].settings, single=True),
        *sorted(lists, key=_place),
    ]
