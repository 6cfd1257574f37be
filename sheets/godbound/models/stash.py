"""Godbound's things in the party's stash."""

from collections.abc import Mapping
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from sheets.godbound.models.lines import Artifact, Commitment, Gift, Weapon
from sheets.godbound.models.shared_fields import ArtifactFields, Power, WeaponFields
from sheets.godbound.words import DURATIONS
from sheets.models.base import line
from sheets.models.intents import Values
from sheets.models.stash import Stashed, StashedThing
from sheets.terms import phrase_lazy


class StashedWeapon(StashedThing, WeaponFields):
    only_in = "godbound"
    file_key = "stashed_weapons"
    taken_as = Weapon
    tags_template = "sheets/library/godbound/_weapon_tags.html"

    class Meta(StashedThing.Meta):
        verbose_name = _("weapon")


class StashedArtifact(StashedThing, ArtifactFields):
    only_in = "godbound"
    file_key = "stashed_artifacts"
    taken_as = Artifact
    tags_template = "sheets/godbound/_stashed_artifact_tags.html"

    class Meta(StashedThing.Meta):
        verbose_name = phrase_lazy("[artifact]")

    def belongings(self) -> list[Any]:
        return [*self.stashedpowers.all(), *self.stashedpoints.all()]

    def preload(self, seat: Any) -> None:
        models.prefetch_related_objects([self], "stashedpowers")


class OfArtifact(Stashed):
    only_in = "godbound"
    campaign_path = "whole__campaign"

    whole = models.ForeignKey(StashedArtifact, models.CASCADE, related_name="%(class)ss")

    class Meta(Stashed.Meta):
        abstract = True


class StashedPower(OfArtifact, Power):
    file_key = "powers"
    taken_as = Gift

    class Meta(OfArtifact.Meta):
        verbose_name = _("power")


class StashedPoint(OfArtifact):
    """Essence that an artifact has spent. It returns in the stash as it would on a sheet."""

    file_key = "commitments"
    taken_as = Commitment
    moments = Commitment.moments

    name = line(_("name"))
    purpose = models.CharField(max_length=10, default="other")
    duration = models.CharField(_("for how long"), max_length=10, choices=DURATIONS, default="day")
    artifact = line(phrase_lazy("[artifact]"))
    follows = models.BooleanField(default=False)
    secret_name = line(_("name"))

    class Meta(OfArtifact.Meta):
        verbose_name = phrase_lazy(_("committed [essence]"))

    def passing(self, moment: str, data: Mapping[str, Any]) -> Values:
        return {"deleted": True} if self.duration in ("scene", moment) else {}
