from typing import Any

from django.core.management import BaseCommand, CommandParser

from sheets.models import Campaign
from sheets.transfer import shell
from table.transfer import exporting


class Command(BaseCommand):
    help = "Writes a whole campaign, with every secret and whisper but no link, to standard output as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", metavar="ID", type=int, help="the number after /campaigns/ in the campaign's address")

    def handle(self, *args: Any, **options: Any) -> None:
        for piece in exporting.export(shell.find(Campaign.objects.all(), options["id"])):
            self.stdout.write(piece, ending="")
