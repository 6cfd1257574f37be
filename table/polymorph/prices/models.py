from collections.abc import Collection
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from sheets.models import Audience, Campaign, Change, Record, Seat
from sheets.models.base import line
from sheets.models.traces import withdraw
from sheets.terms import phrase, phrase_lazy


class Price(Record):
    """Who paid, who knows of it and whether it counts are all read from its roll."""

    only_in = "polymorph"
    file_key = "prices"
    editable = ("name",)
    most = 100_000  # Play adds them, and must never be refused for it.

    name = line(_("What it costs"))
    entry = models.PositiveIntegerField(default=0, help_text="The number of the roll that it bought.")
    called = models.BooleanField(_("called in"), default=False)

    class Meta(Record.Meta):
        app_label = "table"
        verbose_name = phrase_lazy("[Price]")

    def __str__(self) -> str:
        return self.name or phrase("[Price]")

    def retract(self, changed: Collection[str]) -> set[str]:
        """Withdraw the entry of a call that has been undone, as its words may be the GM's own."""
        if "called" not in changed:
            return set()
        calls = Change.objects.filter(model=self.kind_name(), row=self.pk).values("event")
        return withdraw(self.campaign.events.filter(pk__in=calls, kind="price_due", undone=True), marked=False)

    @classmethod
    def matching(cls, campaign: Campaign, seat: Seat | None, text: str, *within: str) -> models.QuerySet[Any]:
        """Find only those that still wait."""
        uncounted = models.Q(roll__voided=True) | models.Q(audience=Audience.WHISPER)
        lapsed = models.Exists(campaign.events.filter(uncounted, seq=models.OuterRef("entry")))
        return super().matching(campaign, seat, text, *within).filter(~lapsed, called=False)

    @classmethod
    def address(cls, campaign: Campaign, pk: int) -> str:
        return f"{reverse('prices', args=[campaign.pk])}?at={pk}#price-{pk}"
