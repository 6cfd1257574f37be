from typing import Any

from django.core.management import CommandParser

from sheets.models import Campaign
from table.transfer.commandline import FileCommand, add_file_argument, find
from table.transfer.packs import exporting


class Command(FileCommand):
    help = (
        "Writes a pack as JSON: a campaign's game, and what players can see of its library and ready-made characters."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN_ID", type=int, help="the number in the campaign's address")
        add_file_argument(parser)
        parser.add_argument(
            "--with-hidden",
            action="store_true",
            help="add what players cannot see: hidden entries and characters, saved opponents with their notes, "
            "trackers and conditions that are out of play, and asides",
        )
        parser.add_argument(
            "--adventure",
            action="store_true",
            help="add the GM's pages with their secret parts and pictures, clocks, and encounters with their opponents",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        campaign = find(Campaign.objects.all(), options["campaign"])
        ticked = exporting.usual_ticks(campaign, with_hidden=options["with_hidden"], adventure=options["adventure"])
        self.write([exporting.export(campaign, ticked)], options["file"])
        if count := exporting.count_hidden(campaign, ticked):
            self.stderr.write(f"Left out, as players cannot see them: {count}. To include them, add --with-hidden.")
