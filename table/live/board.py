"""What is on the table now, read once for all of a campaign's screens."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Model, Prefetch, QuerySet, Window
from django.db.models.functions import RowNumber
from django.utils.functional import cached_property  # In Python 3.11, that of functools locks across threads.

from sheets.characters.party import Party
from sheets.games.pieces import switched_off
from sheets.models import Campaign, Condition, Event, Record, Tracker
from sheets.prepared import prepared
from table import effects, log, offers
from table.live import inventory
from table.models import Ask, Opponent, Request, Roll, Target
from table.models.effects import Effect
from table.play import play_of
from table.requests import is_spared
from table.world.links import Links

MAX_QUESTIONS = 10  # Of one character. Older ones come up as these are answered.


@prepared
def _in_the_fight(model: type[Opponent], campaign: int) -> QuerySet[Any]:
    return model.objects.filter(campaign=campaign, saved=False)


class Board:
    """It holds secrets, so a loader filters what it takes from here, and no template gets it."""

    def __init__(self, campaign: Campaign, party: Party | None = None) -> None:
        self.campaign, self.party, self.play = campaign, party or Party(campaign), play_of(campaign.system)
        self.links = Links(campaign)
        self.reckoner = self.play.reckoner(campaign)
        self.entries: dict[Any, dict[str, Any]] = {}
        self._records: dict[type[Record], list[Any]] = {}
        self._events: dict[int, Event] = {}

    @cached_property
    def _lacking(self) -> set[type[Model]]:
        return inventory.lacking(self.campaign)

    def has(self, model: type[Model]) -> bool:
        """Say whether a query for this kind may find anything. It may, for a kind that the inventory does not count."""
        return model not in self._lacking

    def keep(self, events: Iterable[Event]) -> None:
        self._events |= {event.seq: event for event in events}

    def events(self, numbers: Collection[int]) -> list[Event]:
        if missing := [number for number in numbers if number not in self._events]:
            self.keep(log.with_rolls(self.campaign.events.filter(seq__in=missing)))
        return [self._events[number] for number in sorted(numbers) if number in self._events]

    def records(self, model: type[Record]) -> list[Any]:
        """Return a kind's rows, but for those that lie in the library."""
        if model not in self._records and self.has(model):
            rows = model.objects.filter(campaign=self.campaign).exclude(**getattr(model, "shelved_when", {}))
            self._records[model] = list(rows.prefetch_related(*filter(None, [model.shown_through])))
        return self._records.get(model, [])

    def load_conditions(self) -> None:
        if not self.has(Condition):
            self.campaign.conditions_in_play = []

    @cached_property
    def trackers(self) -> list[Tracker]:
        return [each for each in self.records(Tracker) if each.on]

    @cached_property
    def questions(self) -> list[Roll]:
        if not self.has(Roll):
            return []
        rolls = self.campaign.rolls.filter(
            outcome__in=self.play.questions, voided=False, event__character__deleted=False
        )
        # Counted among rolls with the same readers: only their screens are drawn again when one comes or goes.
        alike = ["event__character", "event__audience", "event__seat", "event__reader"]
        latest = rolls.annotate(place=Window(RowNumber(), partition_by=alike, order_by="-id"))
        return list(latest.filter(place__lte=MAX_QUESTIONS).select_related("event__character").order_by("id"))

    @cached_property
    def requests(self) -> list[Request]:
        if not self.has(Request):
            return []
        asks = Ask.standing().select_related("roll__event__character", "character")
        return list(self.campaign.requests.filter(closed=False).prefetch_related(Prefetch("asks", asks)))

    @cached_property
    def effects(self) -> list[Effect]:
        return effects.carried(self.campaign, self.has)

    @cached_property
    def rescuable(self) -> list[Roll]:
        return offers.still_open(self.campaign)

    @cached_property
    def threats(self) -> list[Target]:
        return offers.threats(self.campaign) if self.fights and self.has(Target) else []

    @property
    def fights(self) -> bool:
        return not switched_off(self.campaign, self.play.opponent.kind_name())

    @cached_property
    def opponents(self) -> list[Opponent]:
        """Return those in the fight. There may be hundreds of saved ones."""
        model = self.play.opponent
        found: list[Opponent] = _in_the_fight(model, campaign=self.campaign.pk) if self.has(model) else []
        model.load_sheets(found, self.party)
        return found

    def rescue_offer(self, roll: Roll) -> str:
        if not self.play.may_rescue(roll, self.campaign.settings) or roll not in self.rescuable:
            return ""
        ask = getattr(self.rescuable[self.rescuable.index(roll)], "ask", None)
        if ask and is_spared(self.reckoner, ask):
            return ""  # The point would buy nothing.
        sheet = next((each for each in self.party.sheets if each.character.pk == roll.event.character_id), None)
        return self.play.rescue_offer(sheet) if sheet else ""

    @cached_property
    def session_numbers(self) -> list[int]:
        return list(self.campaign.sessions.order_by("-number").values_list("number", flat=True))
