"""Where each kind of row stands in a campaign's file. The fields come from the models, so none is forgotten."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sheets.models import Campaign, Character, Event, Portrait, Seat
from sheets.systems import SYSTEMS
from sheets.transfer import values
from sheets.transfer.characters import list_key, stats_model
from table.models import Ask, Clock, GameSession, Handout, Note, Request, Roll
from table.systems import PLAYS

# Worked out again from the log and from the top of the file.
DERIVED = {"system", "undoable"}

EXPORTED_BY = "exported_by"  # The seat that the importer gets, where that is not the first GM's.


@dataclass(frozen=True)
class FilePart:
    key: str
    model: Any
    parent: str = "campaign"  # The field that points at the row in which this one stands.
    parts: tuple["FilePart", ...] = ()
    single: bool = False  # One row for each parent, which has the parent's id.

    @cached_property
    def fields(self) -> dict[str, Any]:
        left_out = {"campaign", self.parent, *DERIVED, *(["seq"] if self.model is Campaign else [])}
        return {name: field for name, field in values.fields(self.model).items() if name not in left_out}

    def walk(self) -> list["FilePart"]:
        return [self, *(each for part in self.parts for each in part.walk())]


EVENT = FilePart("log", Event)
ROLL = FilePart("roll", Roll, "event")


def layout(system: str) -> list[FilePart]:
    """Everything but the log. A row comes after those that it points at."""
    opponent = PLAYS[system].opponent
    sheet = (
        FilePart("stats", stats_model(system), "character", single=True),
        *(FilePart(list_key(model), model, "character") for model in SYSTEMS[system].lists),
    )
    return [
        FilePart("campaign", Campaign, single=True),
        FilePart("settings", SYSTEMS[system].settings, single=True),
        FilePart("seats", Seat),
        FilePart("portraits", Portrait),
        FilePart("characters", Character, parts=sheet),
        FilePart("sessions", GameSession),
        FilePart("clocks", Clock),
        FilePart("notes", Note, parts=(FilePart("handouts", Handout, "note"),)),
        FilePart(f"{opponent.kind_name()}s", opponent),
        FilePart("requests", Request, parts=(FilePart("asks", Ask, "request"),)),
    ]
