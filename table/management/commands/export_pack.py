from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from sheets.inputs import Refusal
from sheets.models import Campaign
from sheets.transfer import output, shell
from table.packs import writing


class Command(BaseCommand):
    help = "Writes a pack: a campaign's game, whole library, saved opponents and ready-made characters, as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN_ID", type=int, help="the number in the campaign's address")
        output.add_file_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            text = writing.export(shell.find(Campaign.objects.all(), options["campaign"]))
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal
        output.write([text], options["file"], self.stdout)
