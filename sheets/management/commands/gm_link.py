from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from sheets.models import Campaign, Seat


class Command(BaseCommand):
    help = "Prints the GMs' seat links, with each campaign's id and name. It is for a GM who has lost their cookies."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign_id", nargs="?", type=int, help="only this campaign")
        parser.add_argument("--url", default=settings.GLOAMING_USUAL_URL, help="the server's address, for the links")

    def handle(self, *args: Any, campaign_id: int | None, url: str, **options: Any) -> None:
        seats = Seat.objects.filter(is_gm=True, campaign__in=Campaign.objects.all())
        seats = seats.select_related("campaign").order_by("campaign", "pk")
        if campaign_id is not None:
            seats = seats.filter(campaign__pk=campaign_id)
        if not seats:
            raise CommandError("There is no campaign" + (" yet." if campaign_id is None else f" {campaign_id}."))
        for seat in seats:
            self.stdout.write(f"{seat.campaign_id}\t{seat.campaign.name}\t{seat.name}\t{url.rstrip('/')}{seat.link}")
