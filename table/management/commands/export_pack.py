from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from sheets.inputs import Refusal
from sheets.models import Campaign
from sheets.transfer import output, shell
from table.packs import writing


class Command(BaseCommand):
    help = (
        "Writes a pack as JSON: a campaign's game, and what players can see of its library and ready-made characters."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN_ID", type=int, help="the number in the campaign's address")
        output.add_file_argument(parser)
        parser.add_argument(
            "--with-hidden",
            action="store_true",
            help="add what players cannot see: hidden entries and characters, saved opponents with their notes, "
            "and trackers and conditions that are out of play",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        campaign = shell.find(Campaign.objects.all(), options["campaign"])
        try:
            text = writing.export(campaign, with_hidden=options["with_hidden"])
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal
        output.write([text], options["file"], self.stdout)
        if not options["with_hidden"] and (count := writing.count_hidden(campaign)):
            self.stderr.write(f"Left out, as players cannot see them: {count}. To include them, add --with-hidden.")
