from typing import Any

from django.core.management import BaseCommand, CommandParser

from sheets.models import Campaign
from sheets.transfer import output, shell
from table.transfer import exporting


class Command(BaseCommand):
    help = "Writes a whole campaign, with every secret and whisper but no link, as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", metavar="ID", type=int, help="the number after /campaigns/ in the campaign's address")
        output.add_file_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        campaign = shell.find(Campaign.objects.all(), options["id"])
        output.write(exporting.export(campaign), options["file"], self.stdout)
