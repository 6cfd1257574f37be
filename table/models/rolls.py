"""Rolls, and the GM's requests for them."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db import models
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from sheets.models import Audience, Campaign, Character, Event, Row
from sheets.models.base import Number, line
from sheets.models.intents import Excess, Values

VERDICTS = ("", "success", "failure")  # Any other outcome is a question that the roll asks.
MAX_OPEN_ROLLS = 30  # As many as a log shows at first.


class Request(Row):
    """Each system sets and reads only the terms that it has."""

    file_key = "requests"
    moments = ("session_end",)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="requests")
    what = models.CharField(max_length=20, help_text="An attribute, save or action.")
    difficulty = Number(low=-8, high=0)
    advantage = models.BooleanField(default=False)
    disadvantage = models.BooleanField(default=False)
    dangerous = models.BooleanField(default=False)
    audience = models.CharField(max_length=10, choices=Audience, default=Audience.PUBLIC)
    harm = Number(_("harm"), low=0, high=9999)
    halves = models.BooleanField(default=False, help_text="A success halves the harm instead of negating it.")
    damage_kind = line(_("kind of damage"))
    magic = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["campaign"], condition=models.Q(closed=False), name="request_open")]

    def passing(self, moment: str, data: Mapping[str, Any]) -> Values:
        return {"closed": True}

    def topics(self, changed: Collection[str]) -> set[str]:
        asks = self.asks.select_related("character") if "closed" in changed else ()
        topics = {"prompts:gm", *(f"prompts:{seat}" for ask in asks for seat in ask.character.player_ids)}
        return topics | {"waiting"} if self.audience == Audience.PUBLIC else topics


class Roll(Row):
    """What can change about a roll after it is made. Its dice and arithmetic are in its event's data."""

    loaded_with = ("event__character",)
    in_order = ("bought", "applied", "leftover", "reckonings")
    limited = ("bought", "applied", "voided")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rolls", db_index=False)
    event = models.OneToOneField(Event, models.CASCADE, related_name="roll")
    outcome = models.CharField(max_length=12, blank=True, help_text="A verdict, an open question, or neither.")
    answers = models.JSONField(default=dict, blank=True)
    bought = models.BooleanField(_("the failure was turned into a success"), default=False)
    voided = models.BooleanField(default=False)
    revealed = models.BooleanField(default=False)
    applied = models.BooleanField(_("the roll's harm was dealt"), default=False)
    # The opponent that it is aimed at, under the name and the model that the first release stored.
    # The id is of the campaign's own kind of opponent, so no constraint can hold it: read it with `Play.aimed_at`.
    foe = models.ForeignKey(
        "table.Foe", models.DO_NOTHING, db_constraint=False, null=True, blank=True, related_name="+"
    )
    victim = models.ForeignKey(Character, models.CASCADE, null=True, blank=True, related_name="+")
    request = models.ForeignKey(Request, models.CASCADE, null=True, blank=True, related_name="+")
    leftover = Number(_("damage left over"), low=0, high=999_999_999, help_text="After a kill. Only GMs are told.")
    reckonings = models.JSONField(default=list, blank=True, help_text="What its hits showed of opponents' defences.")

    class Meta:
        indexes = [models.Index(fields=["campaign", "outcome"], name="roll_outcome")]

    @property
    def is_open(self) -> bool:
        return self.outcome not in VERDICTS and not self.voided

    @property
    def succeeded(self) -> bool:
        return self.outcome == "success" or self.bought

    @property
    def failed(self) -> bool:
        return self.outcome == "failure" and not self.bought and not self.voided

    @cached_property
    def aimed_at(self) -> list[Any]:
        """Its targets. Most rolls have none, and their events say so without a query."""
        aimed = self.pk and "names" in self.event.data
        return list(self.targets.select_related("opponent", "character")) if aimed else []

    @property
    def opponent_id(self) -> int | None:
        """Of its one target, if it names that itself."""
        return self.foe_id

    @staticmethod
    def open_at(campaign_id: int, opponents: list[int]) -> set[str]:
        """Give the topics of the latest rolls that are aimed at these opponents, and not yet applied."""
        events = Event.objects.filter(campaign=campaign_id, roll__applied=False, roll__voided=False)
        alone = events.filter(roll__foe__in=opponents).exclude(roll__outcome="failure")
        aimed = (alone, events.filter(roll__targets__opponent__in=opponents))
        return {event.topic for found in aimed for event in found.only("seq").order_by("-seq")[:MAX_OPEN_ROLLS]}

    @property
    def scope(self) -> dict[str, Any]:
        """Who may see the events that follow from this roll: the same people."""
        return {"audience": self.event.audience, "reader_id": self.event.reader_id or self.event.seat_id}

    @classmethod
    def excesses(cls, pks: list[int]) -> Iterable[Excess]:
        rolls = cls._default_manager.filter(pk__in=pks).select_related("event")
        spent = [roll for roll in rolls if roll.voided and (roll.bought or roll.applied)]
        yield Excess(len(spent), gettext("That roll has been voided since."), spent)
        asks = Ask.objects.filter(request__in=rolls.values("request"), character__in=rolls.values("event__character"))
        yield from Ask.excesses(list(asks.values_list("pk", flat=True)))

    def topics(self, changed: Collection[str]) -> set[str]:
        event = self.event
        topics = {event.topic}.union(*(target.topics(()) for target in (self.aimed_at if changed else ())))
        if self.leftover or "leftover" in changed:
            topics.add("opponents:gm")
        if "revealed" in changed:
            topics.add("reveal")
        if self.revealed:
            reveals = Event.objects.filter(campaign=self.campaign_id, seq__gt=event.seq, kind="reveal")
            topics.update(each.topic for each in reveals.filter(data__of=event.seq)[:1])
        if self.request_id or self.outcome not in VERDICTS or "outcome" in changed:
            topics.add("prompts:gm")
            if event.is_public:
                topics.add("waiting")
            told = () if event.audience == Audience.BLIND else (event.seat_id, event.reader_id)
            asked_again = self.request_id and "voided" in changed  # The request's button is back.
            for seat in event.character.player_ids if event.character else ():
                if event.is_public or seat in told or asked_again:
                    topics.add(f"prompts:{seat}")
        return topics


class Ask(Row):
    """One character's part in a request."""

    campaign_path = "request__campaign"
    file_key = "asks"
    loaded_with = ("request", "character")
    in_order = ("power", "harmed")
    limited = ("power",)
    UNNAMED_POWER = "—"

    request = models.ForeignKey(Request, models.CASCADE, related_name="asks")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    roll = models.OneToOneField(Roll, models.SET_NULL, null=True, blank=True, related_name="ask")
    power = models.CharField(max_length=200, blank=True, help_text="The protective power that made the roll needless.")
    harmed = models.BooleanField(_("the roll's harm was dealt"), default=False)

    class Meta:
        ordering = ["id"]

    @classmethod
    def standing(cls) -> models.QuerySet["Ask"]:
        """Those whose characters have been neither deleted nor hidden since."""
        return cls.objects.filter(character__deleted=False, character__hidden=False)

    @staticmethod
    def topic_of(character_id: int | None) -> str:
        """Give the topic by which a request's entry knows which of two namesakes it asked."""
        return f"asked:{character_id}"

    @property
    def is_pending(self) -> bool:
        return not self.power and (self.roll is None or self.roll.voided)

    @classmethod
    def excesses(cls, pks: list[int]) -> Iterable[Excess]:
        """Count the answers beyond one for each."""
        asks = list(cls._default_manager.filter(pk__in=pks))
        rolls = list(Roll.objects.filter(request__asks__in=pks, voided=False).select_related("event").distinct())
        amount, takers = 0, list[Row]()
        for ask in asks:
            own = [each for each in rolls if each.request_id == ask.request_id]
            own = [each for each in own if each.event.character_id == ask.character_id]
            if len(answers := [*own, *[ask] * bool(ask.power)]) > 1:
                amount, takers = amount + len(answers) - 1, takers + answers
        return [Excess(amount, gettext("That request has been answered again since."), takers)]

    def topics(self, changed: Collection[str]) -> set[str]:
        return self.request.topics(changed) | {f"prompts:{seat}" for seat in self.character.player_ids}
