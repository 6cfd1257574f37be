"""Defences and spare hit points, which heroes and foes have alike."""

from collections.abc import Collection
from typing import ClassVar

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from rules import godbound
from sheets.models import Event, OnSheet
from sheets.models.base import Number, Row, line
from sheets.models.intents import Values
from sheets.terms import phrase_lazy

WAITING_HITS = 30  # The latest entries whose arithmetic follows a change of defences.


class Defences(models.Model):
    """What lessens or doubles the damage to a hero or a foe: their own, or a Word's or a power's that they hold."""

    DEFENCES = ("immune_to", "weak_to", "resists", "reduction")
    NONE = Q(immune_to="", weak_to="", resists="", reduction=0)

    # Kinds of damage, with commas between them.
    immune_to = line(_("immune to"))
    weak_to = line(_("weak to"))
    resists = line(_("resists"))
    reduction = Number(_("damage reduction"), low=0, high=999)

    class Meta:
        abstract = True

    @property
    def defends(self) -> bool:
        return any(getattr(self, name) for name in self.DEFENCES)

    def moves_defences(self, changed: Collection[str]) -> bool:
        return not set(self.DEFENCES).isdisjoint(changed) or ("deleted" in changed and self.defends)


class HeroDefences(Defences, OnSheet):
    """Those on a sheet."""

    class Meta:
        abstract = True

    def topics(self, changed: Collection[str]) -> set[str]:
        if not self.moves_defences(changed):
            return super().topics(changed)
        shown = {"party-defences:gm"} | (set() if self.character.hidden else {"waiting"})  # None waits for the immune.
        return {*super().topics(changed), f"defences:{self.character_id}", *shown, *self._waiting_hits()}

    def _waiting_hits(self) -> set[str]:
        """Give the topics of the rolls at this hero whose damage is yet to be applied."""
        aimed = Q(roll__victim=self.character_id) | Q(roll__targets__character=self.character_id)
        asked = Q(roll__ask__character=self.character_id, roll__ask__request__harm__gt=0, roll__outcome="failure")
        aimed = aimed & ~Q(roll__outcome="failure") | asked
        events = Event.objects.filter(aimed, campaign=self.character.campaign_id, roll__applied=False)
        hits = events.filter(roll__voided=False).only("seq").order_by("-seq")
        return {event.topic for event in hits[:WAITING_HITS]}


class Woundable(Row):
    """Any step down of its `health` takes its spare hit points first, whichever button or roll makes it."""

    health: ClassVar[str]

    spare_hp = Number(phrase_lazy("[spare_hp]"), low=0, high=9999, help_text="Damage takes these first.")

    class Meta:
        abstract = True

    def to_step(self, field: str, by: int) -> Values | None:
        if field != self.health or by >= 0:
            return super().to_step(field, by)
        left, spare = godbound.after_damage(getattr(self, field), self.spare_hp, -by)
        return {field: left, "spare_hp": spare} if self.spare_hp else {field: left}

    def beyond(self, field: str, by: int) -> int:
        if field != self.health or by >= 0:
            return super().beyond(field, by)
        return max(0, -by - self.spare_hp - int(getattr(self, field)))
