from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from sheets.models import Campaign
from sheets.records.journal import writing
from sheets.transfer import characters, shell


class Command(BaseCommand):
    help = "Adds a character from a Gloaming or Foundry VTT file to a campaign, ready-made for a player to take."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN_ID", type=int, help="the number in the campaign's address")
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        campaign = shell.find(Campaign.objects.all(), options["campaign"])
        with shell.importing(options["file"]) as file:
            newcomer = characters.read(file, campaign)
            with writing(campaign.seats.filter(is_gm=True)[0]) as pen:
                character = characters.add(pen, newcomer)
        self.stdout.write(f"Imported {character.name} as character {character.pk}.")
        for warning in newcomer.warnings:
            self.stdout.write(f"Warning: {warning}")
