"""The campaigns as the host's page lists them, in one order and under one set of names."""

from collections.abc import Collection

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from sheets.characters.labels import campaign_labels
from sheets.models import Campaign, Event


def campaigns() -> QuerySet[Campaign]:
    """List every campaign, the last played first."""
    last = Event.objects.filter(campaign=OuterRef("pk"), seq=OuterRef("seq")).values("created")
    return Campaign.objects.annotate(played=Coalesce(Subquery(last), "created")).order_by("archived", "-played", "pk")


def labels(every: Collection[Campaign]) -> dict[int, str]:
    return {each.pk: each.name for each in every} | campaign_labels(every)
